/** Systems and nemesis profiles that users define in YAML. */
package dev.schism.harness.definition;
