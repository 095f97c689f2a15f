package dev.schism.cli;

import dev.schism.checker.Verdict;

/** Jepsen's exit codes. */
final class ExitCode {
  static final int VALID = 0;
  static final int INVALID = 1;
  static final int UNKNOWN = 2;
  static final int BAD_INPUT = 254;
  static final int FAILED = 255;

  private ExitCode() {}

  static int of(Verdict verdict) {
    return switch (verdict) {
      case VALID -> VALID;
      case INVALID -> INVALID;
      case UNKNOWN -> UNKNOWN;
    };
  }
}
