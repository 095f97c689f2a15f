package dev.schism.harness;

import org.jspecify.annotations.Nullable;

/** How an operation ended. When in doubt, it is {@link Info}: a wrong guess is a wrong verdict. */
public sealed interface Outcome {
  /** It took effect. A read gives what it saw, which is null for a key that holds nothing. */
  record Ok(@Nullable Object value) implements Outcome {}

  /** It certainly did not take effect, and never will. */
  record Fail(String error) implements Outcome {}

  /** It may have taken effect, or may yet. */
  record Info(String error) implements Outcome {}

  static Outcome ok() {
    return new Ok(null);
  }

  static Outcome ok(@Nullable Object value) {
    return new Ok(value);
  }

  static Outcome fail(String error) {
    return new Fail(error);
  }

  static Outcome info(String error) {
    return new Info(error);
  }
}
