# Temporal's dynamic configuration: the tuning that `ecluse dev` gives its own server.
history.transferProcessorMaxPollRPS: [{ value: 1000 }]
history.timerProcessorMaxTimeShift: [{ value: 20ms }]
matching.numTaskqueueReadPartitions: [{ value: 1 }]
matching.numTaskqueueWritePartitions: [{ value: 1 }]
