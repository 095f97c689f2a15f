module dev.schism/benchmarks/porcupine

go 1.22

require github.com/anishathalye/porcupine v1.3.1
