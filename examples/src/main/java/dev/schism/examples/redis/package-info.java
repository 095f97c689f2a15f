/** Redis with Sentinel, through Jedis, and a workload and a fault of its own. */
package dev.schism.examples.redis;
