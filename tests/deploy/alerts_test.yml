# For `promtool test rules`. Each alert is quiet at its threshold or before its delay, then fires.
rule_files: [../../deploy/alerts.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'socle_pipeline_v2_dlq_total{pipeline="p", stage="a"}', values: 0x60 11x90 }
      - { series: 'socle_pipeline_v2_dlq_total{pipeline="p", stage="few"}', values: 0x60 9x90 }
    alert_rule_test:
      - { alertname: PipelineDLQGrowing, eval_time: 60m }
      - alertname: PipelineDLQGrowing
        eval_time: 62m
        exp_alerts:
          - exp_labels: { severity: warning, pipeline: p, stage: a }
            exp_annotations: { summary: p/a had over 10 dead letters in an hour }
      - { alertname: PipelineDLQGrowing, eval_time: 125m }

  - interval: 1m
    input_series:
      - { series: 'socle_pipeline_v2_queue_pending{pipeline="p", stage="a"}', values: 1001x9 }
      - { series: 'socle_pipeline_v2_queue_pending{pipeline="p", stage="b"}', values: 1000x9 }
      - { series: 'socle_pipeline_v2_queue_pending{pipeline="p", stage="idle"}', values: 0x9 }
      - { series: 'ecluse_stage_served{pipeline="p", stage="a"}', values: 1x9 }
      - { series: 'ecluse_stage_served{pipeline="p", stage="b"}', values: 0x9 }
      - { series: 'ecluse_stage_served{pipeline="p", stage="idle"}', values: 0x9 }
      - { series: 'socle_pipeline_v2_running{pipeline="p"}', values: 1 0 0 1 }
    alert_rule_test:
      - { alertname: PipelineQueueBacklog, eval_time: 4m }
      - alertname: PipelineQueueBacklog
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, pipeline: p, stage: a }
            exp_annotations: { summary: 1001 messages wait before p/a }
      - { alertname: PipelineStageUnserved, eval_time: 1m }
      - alertname: PipelineStageUnserved
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, pipeline: p, stage: b }
            exp_annotations: { summary: "No worker serves p/b, where messages wait" }
      - { alertname: PipelineStopped, eval_time: 1m }
      - alertname: PipelineStopped
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, pipeline: p }
            exp_annotations: { summary: p is stopped }
      - { alertname: PipelineStopped, eval_time: 3m }

  - interval: 1m
    input_series:
      - { series: ecluse_approvals_overdue, values: 2x9 }
      - { series: ecluse_approvals_unassigned, values: 3x60 }
      - { series: 'ecluse_subscriber_lag_seconds{subscriber="mail"}', values: 901x9 }
      - { series: 'ecluse_subscriber_lag_seconds{subscriber="ledger"}', values: 900x9 }
      - { series: ecluse_emails_dropped_total, values: 4x9 5x80 }
      - { series: 'up{job="ecluse", instance="api:8000"}', values: 0x9 }
    alert_rule_test:
      - { alertname: ApprovalsOverdue, eval_time: 4m }
      - alertname: ApprovalsOverdue
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: 2 approvals are past a deadline that no worker has acted on }
      - { alertname: ApprovalsUnassigned, eval_time: 59m }
      - alertname: ApprovalsUnassigned
        eval_time: 60m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: 3 approvals have no approver }
      - { alertname: SubscriberLagging, eval_time: 4m }
      - alertname: SubscriberLagging
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, subscriber: mail }
            exp_annotations: { summary: Subscriber mail is over 15 minutes behind }
      - { alertname: EmailDropped, eval_time: 9m }
      - alertname: EmailDropped
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: E-mail was given up as undeliverable in the last hour }
      - { alertname: EmailDropped, eval_time: 75m }
      - { alertname: EcluseDown, eval_time: 1m }
      - alertname: EcluseDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical, job: ecluse, instance: "api:8000" }
            exp_annotations: { summary: "The metrics of api:8000 cannot be read" }
