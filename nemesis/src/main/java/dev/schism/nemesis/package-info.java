/** Faults as plain data, and the profiles that turn a seed into a schedule of them. */
package dev.schism.nemesis;
