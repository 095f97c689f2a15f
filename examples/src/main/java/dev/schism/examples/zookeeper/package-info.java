/** ZooKeeper, through its own Java client. */
package dev.schism.examples.zookeeper;
