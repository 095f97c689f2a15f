package dev.schism.harness.system;

import dev.schism.harness.Operation;
import dev.schism.harness.Outcome;
import java.io.Closeable;
import java.io.IOException;

/**
 * A connection to one node, used by one thread. After an unknown outcome it is closed and replaced.
 */
@FunctionalInterface
public interface Client extends Closeable {
  /**
   * Performs an operation once. It must never send it twice, so turn off your library's retries. An
   * exception is recorded as an unknown outcome.
   */
  Outcome perform(Operation operation) throws Exception;

  @Override
  default void close() throws IOException {}
}
