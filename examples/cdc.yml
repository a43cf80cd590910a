# An application's settings, of which the pipeline is one part.
service:
  name: replicator
  port: ${PORT:8080}

replication:
  pipeline:
    name: change-capture
    description: Row changes from the shop's database to its replica
    stages:
      - name: filter
        worker: tableFilter
        max-retries: 1
        timeout-seconds: 5

      - name: mask
        worker: masker
        concurrency: 4
        order: 20
        <<: &patient
          max-retries: 20
          backoff: {initial: 0.05, maximum: 1}

      - name: trace
        worker: tracer
        enabled: ${CDC_TRACE:false}
        order: 30

      - name: apply
        worker: replica
        batch-size: 50
        order: 40
        <<: *patient
