/** Fault-injection tests as JUnit Jupiter tests. */
package dev.schism.harness.junit;
