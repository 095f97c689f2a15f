/**
 * Decides whether a history of concurrent operations is linearizable. This package is the whole
 * API: start from {@link dev.schism.checker.History} and {@link dev.schism.checker.Checker}.
 */
package dev.schism.checker;
