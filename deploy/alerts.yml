# docs/deployment.md says what to do when each one fires.
groups:
  - name: ecluse
    rules:
      - alert: PipelineDLQGrowing
        expr: increase(socle_pipeline_v2_dlq_total[1h]) > 10
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.pipeline }}/{{ $labels.stage }} had over 10 dead letters in an hour"

      - alert: PipelineQueueBacklog
        expr: socle_pipeline_v2_queue_pending > 1000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} messages wait before {{ $labels.pipeline }}/{{ $labels.stage }}"

      - alert: PipelineStopped
        expr: socle_pipeline_v2_running == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.pipeline }} is stopped"

      - alert: PipelineStageUnserved
        expr: ecluse_stage_served == 0 and socle_pipeline_v2_queue_pending > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No worker serves {{ $labels.pipeline }}/{{ $labels.stage }}, where messages wait"

      - alert: ApprovalsOverdue
        expr: ecluse_approvals_overdue > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value }} approvals are past a deadline that no worker has acted on"

      - alert: ApprovalsUnassigned
        expr: ecluse_approvals_unassigned > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} approvals have no approver"

      - alert: SubscriberLagging
        expr: ecluse_subscriber_lag_seconds > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Subscriber {{ $labels.subscriber }} is over 15 minutes behind"

      - alert: EmailDropped
        expr: increase(ecluse_emails_dropped_total[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: "E-mail was given up as undeliverable in the last hour"

      # Without metrics, none of the alerts above can fire.
      - alert: EcluseDown
        expr: up{job="ecluse"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The metrics of {{ $labels.instance }} cannot be read"
