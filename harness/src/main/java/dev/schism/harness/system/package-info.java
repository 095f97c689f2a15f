/** What you implement to test a system of your own in containers. */
package dev.schism.harness.system;
