SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA workflow;
CREATE TABLE public.ecluse_api_keys (
    hash text NOT NULL,
    name text NOT NULL,
    scopes text NOT NULL,
    tenant text,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE public.ecluse_hints (
    id bigint NOT NULL,
    topics text NOT NULL
);
CREATE SEQUENCE public.ecluse_hints_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ecluse_hints_id_seq OWNED BY public.ecluse_hints.id;
CREATE TABLE public.ecluse_idempotency_keys (
    scope text NOT NULL,
    key text NOT NULL,
    digest text NOT NULL,
    answer text,
    created_at double precision NOT NULL
);
CREATE TABLE public.ecluse_messages (
    seq bigint NOT NULL,
    id text NOT NULL,
    pipeline text NOT NULL,
    execution_id text,
    "position" integer,
    dedupe_key text,
    digests text,
    ordering_key text,
    place text NOT NULL,
    status text DEFAULT 'PENDING'::text NOT NULL,
    workflow_id text,
    plan text,
    stage text,
    attempts integer DEFAULT 0 NOT NULL,
    seconds double precision DEFAULT '0'::double precision NOT NULL,
    deaths integer DEFAULT 0 NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    failed_steps integer DEFAULT 0 NOT NULL,
    batch_limit integer,
    not_before double precision,
    submitted_at double precision NOT NULL,
    finished_at double precision,
    approval_id text,
    failed_stage text,
    error_type text,
    failure text,
    metadata text,
    state text,
    approvals text,
    branches text,
    steps text DEFAULT ''::text NOT NULL,
    payload text
);
ALTER TABLE ONLY public.ecluse_messages ALTER COLUMN payload SET COMPRESSION lz4;
CREATE SEQUENCE public.ecluse_messages_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ecluse_messages_seq_seq OWNED BY public.ecluse_messages.seq;
CREATE TABLE public.ecluse_pipelines (
    name text NOT NULL,
    running boolean NOT NULL,
    definition text NOT NULL,
    ledger text NOT NULL
)
WITH (fillfactor='10', toast_tuple_target='8160');
CREATE TABLE public.ecluse_sessions (
    hash text NOT NULL,
    kind text NOT NULL,
    scopes text NOT NULL,
    key_hash text,
    tenant text,
    actor text,
    expires_at double precision NOT NULL
);
CREATE TABLE public.ecluse_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ecluse_workers (
    id text NOT NULL,
    serves text NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.ecluse_workflows (
    id text NOT NULL,
    pipeline text NOT NULL,
    execution_id text NOT NULL,
    plan text NOT NULL,
    created_at double precision NOT NULL,
    checked_at double precision DEFAULT '0'::double precision NOT NULL,
    nudges integer DEFAULT 0 NOT NULL
);
CREATE TABLE workflow.workflow_absences (
    tenant_id text NOT NULL,
    person text NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    stand_in text
);
CREATE TABLE workflow.workflow_definitions (
    id text NOT NULL,
    tenant_id text,
    key text NOT NULL,
    version integer NOT NULL,
    entity_type text NOT NULL,
    name text,
    distinct_approvers boolean NOT NULL,
    is_active boolean NOT NULL,
    published_at timestamp with time zone NOT NULL,
    retired_at timestamp with time zone
);
CREATE TABLE workflow.workflow_departments (
    tenant_id text NOT NULL,
    id text NOT NULL,
    profile text NOT NULL
);
CREATE TABLE workflow.workflow_directories (
    tenant_id text NOT NULL,
    revision text NOT NULL,
    calendar text,
    review_at double precision
);
CREATE TABLE workflow.workflow_events (
    tenant_id text NOT NULL,
    id bigint NOT NULL,
    approval_id text NOT NULL,
    type text NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text,
    comment text,
    details text NOT NULL
);
CREATE TABLE workflow.workflow_instances (
    id text NOT NULL,
    tenant_id text NOT NULL,
    definition_id text NOT NULL,
    entity_type text NOT NULL,
    entity_id text NOT NULL,
    initiator text NOT NULL,
    subject text NOT NULL,
    title text,
    data text NOT NULL,
    status text NOT NULL,
    current_step integer,
    due_at timestamp with time zone,
    stuck boolean NOT NULL,
    unassigned boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    event_count bigint NOT NULL,
    actions text,
    wake_at double precision,
    checked_at double precision NOT NULL
);
CREATE TABLE workflow.workflow_participants (
    tenant_id text NOT NULL,
    person text NOT NULL,
    instance_id text NOT NULL,
    step integer,
    urgency bigint
);
CREATE TABLE workflow.workflow_people (
    tenant_id text NOT NULL,
    id text NOT NULL,
    profile text NOT NULL
);
CREATE TABLE workflow.workflow_roles (
    tenant_id text NOT NULL,
    person text NOT NULL,
    role text NOT NULL
);
CREATE TABLE workflow.workflow_step_definitions (
    definition_id text NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    approver_type text NOT NULL,
    is_optional boolean NOT NULL,
    on_rejection text NOT NULL,
    options text NOT NULL
);
CREATE TABLE workflow.workflow_step_instances (
    instance_id text NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    status text NOT NULL,
    opened_at timestamp with time zone,
    due_at timestamp with time zone,
    acted_by text,
    acted_at timestamp with time zone,
    comment text,
    progress text NOT NULL
);
CREATE TABLE workflow.workflow_subscriptions (
    name text NOT NULL,
    tenant_id text NOT NULL,
    "position" bigint NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    last_error text,
    free_at double precision DEFAULT '0'::double precision NOT NULL,
    lease text
);
CREATE TABLE workflow.workflow_totals (
    tenant_id text NOT NULL,
    events bigint DEFAULT '0'::bigint NOT NULL,
    in_progress bigint DEFAULT '0'::bigint NOT NULL,
    decisions bigint DEFAULT '0'::bigint NOT NULL,
    decision_ms bigint DEFAULT '0'::bigint NOT NULL,
    within_60 bigint DEFAULT '0'::bigint NOT NULL,
    within_600 bigint DEFAULT '0'::bigint NOT NULL,
    within_3600 bigint DEFAULT '0'::bigint NOT NULL,
    within_14400 bigint DEFAULT '0'::bigint NOT NULL,
    within_86400 bigint DEFAULT '0'::bigint NOT NULL,
    within_259200 bigint DEFAULT '0'::bigint NOT NULL,
    within_604800 bigint DEFAULT '0'::bigint NOT NULL,
    within_2592000 bigint DEFAULT '0'::bigint NOT NULL
);
CREATE TABLE workflow.workflow_webhooks (
    tenant_id text NOT NULL,
    id text NOT NULL,
    url text NOT NULL,
    secret text NOT NULL,
    types text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.ecluse_hints ALTER COLUMN id SET DEFAULT nextval('public.ecluse_hints_id_seq'::regclass);
ALTER TABLE ONLY public.ecluse_messages ALTER COLUMN seq SET DEFAULT nextval('public.ecluse_messages_seq_seq'::regclass);
INSERT INTO public.ecluse_messages VALUES (1, '01a2dc3a7d141d00bc01f36106f8e4c9', 'ticks', '11b72168f9ab720a8a19', NULL, 'schedule/ticks/yearly-2027-01-03T15:45:50Z', 'c20702123c2df5a07fee434a5261ba44', NULL, 'done', 'SUCCESS', NULL, '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798991150.35986, 1798991150.41535, NULL, NULL, NULL, NULL, '{"schedule":"yearly","scheduled_at":"2027-01-03T15:45:50Z"}', NULL, NULL, NULL, '["first","SUCCESS",1,0.000132,null,null,1798991150.41535]
', '{"wait":"tick","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (5, '01a2dc3a80a7348f68277c552d1867c3', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'blocked', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798991151.271988, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"its key","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (2, '01a2dc3a7ff6404a586a9b61f80a1f6a', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'done', 'SUCCESS', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.09833, 1798991151.171694, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000114,null,null,1798991151.117781]
["both","SUCCESS",1,0.000179,null,null,1798991151.132213]
["sign-off","SKIPPED",1,0.000034,null,null,1798991151.145083]
["work","SUCCESS",1,0.000114,null,null,1798991151.158903]
["last","SUCCESS",1,0.000064,null,null,1798991151.171694]
', '{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (6, '01a2dc3a80ac4cebbbba1d5a11ea9088', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'driven', 'PENDING', 'pipeline/narrow/stopped-stage', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.276931, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.00008,null,null,1798991151.299894]
', '{"wait":"stopped stage","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (3, '01a2dc3a80453e422ff637774e00db91', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'awaiting', 'AWAITING_APPROVAL', 'pipeline/jobs/approval', '1', 'sign-off', 1, 3.141000001960492e-05, 0, 0, 0, NULL, NULL, 1798991151.174175, NULL, '01a2dc3a-8063-7c3e-8239-88284e69002c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000094,null,null,1798991151.191126]
["both","SUCCESS",1,0.000147,null,null,1798991151.195252]
', '{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (7, '01a2dc3a80d97fd0ef15021bf71093a9', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'driven', 'PENDING', 'pipeline/narrow/room', '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.322264, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"room","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (9, '01a2dc3a80df63a95a6de07d666c2c54', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'done', 'CANCELLED', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.329087, 1798991151.375756, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000021,null,null,1798991151.344466]
["both","SUCCESS",1,0.000068,null,null,1798991151.348545]
["sign-off","SKIPPED",1,8e-6,null,null,1798991151.352994]
["work","SUCCESS",1,0.000022,null,null,1798991151.357349]
', '{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (10, '01a2dc3a8199338f71a08103087ee408', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'driven', 'PENDING', 'pipeline/jobs/branch', '1', 'both', 0, 0.00017103999999790176, 0, 0, 0, NULL, 1798991163.531318, 1798991151.514101, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"quick":["\"before\"",{},[]]}', '["first","SUCCESS",1,0.000087,null,null,1798991151.527316]
', '{"wait":"branch","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (8, '01a2dc3a80df63a95a6de07d666c2c53', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'driven', 'PENDING', 'pipeline/jobs/woken', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.329021, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000075,null,null,1798991151.344466]
["both","SUCCESS",1,0.000148,null,null,1798991151.348545]
["sign-off","SKIPPED",1,0.000043,null,null,1798991151.352994]
["work","SUCCESS",1,0.00006,null,null,1798991151.357349]
', '{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (13, '01a2dc3a8212747c0bfb54efdef39ec9', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'driven', 'PENDING', 'pipeline/jobs/slot', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.634885, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.00008,null,null,1798991151.648199]
["both","SUCCESS",1,0.000152,null,null,1798991151.65199]
["sign-off","SKIPPED",1,0.000027,null,null,1798991151.658124]
', '{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (11, '01a2dc3a81b454657d3a387fd726da1f', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'driven', 'PENDING', 'pipeline/jobs/retry', '1', 'work', 1, 6.801000000677959e-05, 0, 0, 0, NULL, 1798991163.565932, 1798991151.540407, NULL, NULL, NULL, 'ConnectionError', '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000113,null,null,1798991151.551197]
["both","SUCCESS",1,0.000125,null,null,1798991151.555432]
["sign-off","SKIPPED",1,0.00003,null,null,1798991151.561241]
', '{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (12, '01a2dc3a81e4133de343b1bbea929b99', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'driven', 'PENDING', 'pipeline/jobs/dead-worker', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798991151.588638, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000078,null,null,1798991151.601585]
["both","SUCCESS",1,0.000121,null,null,1798991151.607141]
["sign-off","SKIPPED",1,0.00003,null,null,1798991151.613568]
', '{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (14, '01a2dc3a8249489ad34a79547c626b9c', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'ready', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798991151.695276, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"dispatcher","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (15, '01a2dc3a825222d0320022b005c2ac4e', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'new', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798991151.699277, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"caller''s transaction","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (4, '01a2dc3a8077011606df8f085ca8e066', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'dead', 'FAILURE', NULL, '1', 'work', 1, 6.025999999792475e-05, 0, 0, 0, NULL, NULL, 1798991151.22406, 1798991151.251333, NULL, 'work', 'PermanentError', '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000103,null,null,1798991151.241543]
["both","SUCCESS",1,0.000124,null,null,1798991151.244644]
["sign-off","SKIPPED",1,0.000027,null,null,1798991151.248065]
', '{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"lead":"c9be1d59f6a6","lead_until":1798991151.823702,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.000080499999995709}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.000080499999995709},"mean_seconds":0.000080499999995709,"buckets":{"-54":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[{"stage":"first","worker":"c9be1d59f6a6","since":1798991151.334979,"until":1798991153.836951,"for_slot":false}]}');
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}', '{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.05549001693725586}},"ended_by_period":{"119932743":1},"workflows":0,"part_filled_at":0.0,"lead":"c9be1d59f6a6","lead_until":1798991150.863328,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0001316700000018045}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0001316700000018045},"mean_seconds":0.0001316700000018045,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[]}');
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.0733640193939209},"FAILURE":{"count":1,"seconds":0.027272939682006836},"CANCELLED":{"count":1,"seconds":0.04666900634765625}},"ended_by_period":{"119932743":3},"workflows":6,"part_filled_at":0.0,"lead":"c9be1d59f6a6","lead_until":1798991152.136451,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0007655600000191498}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0007655600000191498},"mean_seconds":0.00008506222222434999,"buckets":{"-52":2,"-53":2,"-55":2,"-62":1,"-54":2},"next_call_at":0.0,"unattended_since":null},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.0010634499999753189}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0012344899999732206},"mean_seconds":0.00013716555555258011,"buckets":{"-50":2,"-51":3,"-52":3,"-55":1},"next_call_at":0.0,"unattended_since":null},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.000198339999997188}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.0002297500000167929},"mean_seconds":0.000028718750002099117,"buckets":{"-59":1,"-60":3,"-61":2,"-58":1,"-68":1},"next_call_at":0.0,"unattended_since":null},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.0001958099999797014},"FAILURE":{"count":1,"seconds":0.00006025999999792475}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.00032407999998440573},"mean_seconds":0.00006481599999688114,"buckets":{"-52":1,"-56":2,"-62":1,"-55":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00006353999998509607}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00006353999998509607},"mean_seconds":0.00006353999998509607,"buckets":{"-56":1},"next_call_at":0.0,"unattended_since":null}},"claims":{"39dd537c545ed91e":{"workflow_id":"pipeline/jobs/dead-worker","worker":"c9be1d59f6a6","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798991154.613568,"in_workflow":1,"alone":false,"revoked":false}},"waiters":[{"stage":"work","worker":"c9be1d59f6a6","since":1798991151.66173,"until":1798991154.162713,"for_slot":true}]}');
INSERT INTO public.ecluse_version VALUES ('0001');
INSERT INTO public.ecluse_workers VALUES ('c9be1d59f6a6', '{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}', 1798991153.25019);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', '1', 1798991151.17649, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', '1', 1798991151.278219, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/room', 'narrow', 'room', '1', 1798991151.323702, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', '1', 1798991151.330763, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', '1', 1798991151.515512, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', '1', 1798991151.541938, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', '1', 1798991151.591175, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', '1', 1798991151.636451, 0, 0);
INSERT INTO workflow.workflow_definitions VALUES ('01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-03 15:45:47.794584+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2dc3a-7318-76fa-b03c-ce53a3a0a308', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-03 15:45:47.800764+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2dc3a-731b-7037-83ce-cba1418be695', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-03 15:45:47.803264+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2dc3a-731d-7c28-81fb-eeff5233ea10', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-03 15:45:47.806016+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2dc3a-7320-7175-b074-1f6b375eaa99', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-03 15:45:47.808342+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2dc3a-7322-74f8-a88f-1b82bfb714a7', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-03 15:45:47.810549+00', NULL);
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2dc3a-7f20-7dcd-bfe7-628752685f97', NULL, NULL);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 'approval.started', '2027-01-03 15:45:48.966762+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 'step.assigned', '2027-01-03 15:45:49.028148+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 'step.approved', '2027-01-03 15:45:49.068842+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2dc3a-780c-7fb8-a578-9cf09e9c3831","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 'step.assigned', '2027-01-03 15:45:49.092357+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2dc3a-7cee-78ac-b703-531b86d3d668', 'approval.started', '2027-01-03 15:45:50.31781+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2dc3a-7cee-78ac-b703-531b86d3d668', 'step.assigned', '2027-01-03 15:45:50.345779+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2dc3a-7cee-78ac-b703-531b86d3d668', 'step.rejected', '2027-01-03 15:45:50.371807+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2dc3a-7d24-7141-ac20-97ae636914d6","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2dc3a-7cee-78ac-b703-531b86d3d668', 'approval.closed', '2027-01-03 15:45:50.401169+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2dc3a-7d47-7816-992a-38f3f489f03e', 'approval.started', '2027-01-03 15:45:50.407118+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2dc3a-7d47-7816-992a-38f3f489f03e', 'step.assigned', '2027-01-03 15:45:50.4247+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2dc3a-7d74-7de6-a568-4664df80ac28', 'approval.started', '2027-01-03 15:45:50.45255+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2dc3a-7d74-7de6-a568-4664df80ac28', 'step.assigned', '2027-01-03 15:45:50.462549+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2dc3a-7d8c-7686-958d-08320e7b119f', 'approval.started', '2027-01-03 15:45:50.476194+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2dc3a-7d8c-7686-958d-08320e7b119f', 'step.assigned', '2027-01-03 15:45:50.494182+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2dc3a-7d8c-7686-958d-08320e7b119f', 'step.voted', '2027-01-03 15:45:50.501368+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2dc3a-7da5-7a83-bac1-d142ffc597c9","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 'approval.started', '2027-01-03 15:45:50.514095+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 'step.assigned', '2027-01-03 15:45:50.55261+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 'step.delegated', '2027-01-03 15:45:50.559449+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2dc3a-7ddf-7b44-9952-433acf584cd8","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 'step.assigned', '2027-01-03 15:45:50.568939+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 'approval.started', '2027-01-03 15:45:50.572669+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 'step.assigned', '2027-01-03 15:45:50.662266+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 'step.approved', '2027-01-03 15:45:50.731155+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"d6dc1ea6-71bc-4d1b-81f1-1b551e55e77e","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 'step.assigned', '2027-01-03 15:45:50.731155+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2dc3a-7ea1-7146-8964-6ce4225548ec', 'approval.started', '2027-01-03 15:45:50.752869+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2dc3a-7ea1-7146-8964-6ce4225548ec', 'step.assigned', '2027-01-03 15:45:50.873024+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2dc3a-7ea1-7146-8964-6ce4225548ec', 'step.unassigned', '2027-01-03 15:45:51.083727+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2dc3a-8063-7c3e-8239-88284e69002c', 'approval.started', '2027-01-03 15:45:51.203441+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2dc3a80453e422ff637774e00db91","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2dc3a-8063-7c3e-8239-88284e69002c', 'step.assigned', '2027-01-03 15:45:51.292279+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2dc3a80453e422ff637774e00db91","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2dc3a-8117-7b4a-907d-6f8edcecc576', 'approval.started', '2027-01-03 15:45:51.382736+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2dc3a-8117-7b4a-907d-6f8edcecc576', 'step.assigned', '2027-01-03 15:45:51.501714+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 'acme', '01a2dc3a-731b-7037-83ce-cba1418be695', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 15:45:48.966762+00', NULL, 4, NULL, NULL, 1798991148.966762);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7cee-78ac-b703-531b86d3d668', 'acme', '01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-03 15:45:50.31781+00', '2027-01-03 15:45:50.401169+00', 4, NULL, NULL, 1798991150.31781);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7d47-7816-992a-38f3f489f03e', 'acme', '01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 15:45:50.407118+00', NULL, 2, NULL, NULL, 1798991150.407118);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7d74-7de6-a568-4664df80ac28', 'acme', '01a2dc3a-7320-7175-b074-1f6b375eaa99', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 15:45:50.45255+00', NULL, 2, NULL, NULL, 1798991150.45255);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7d8c-7686-958d-08320e7b119f', 'acme', '01a2dc3a-7318-76fa-b03c-ce53a3a0a308', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 15:45:50.476194+00', NULL, 3, NULL, NULL, 1798991150.476194);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 'acme', '01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 15:45:50.514095+00', NULL, 4, NULL, NULL, 1798991150.514095);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 'acme', '01a2dc3a-731b-7037-83ce-cba1418be695', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 15:45:50.572669+00', NULL, 4, NULL, NULL, 1798991150.572669);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-7ea1-7146-8964-6ce4225548ec', 'acme', '01a2dc3a-7322-74f8-a88f-1b82bfb714a7', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-03 15:45:50.752869+00', NULL, 3, NULL, NULL, 1798991150.752869);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-8063-7c3e-8239-88284e69002c', 'acme', '01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'E', '01a2dc3a80453e422ff637774e00db91', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 15:45:51.203441+00', NULL, 2, NULL, NULL, 1798991151.203441);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-8117-7b4a-907d-6f8edcecc576', 'acme', '01a2dc3a-731d-7c28-81fb-eeff5233ea10', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-03 15:46:03.501714+00', false, false, '2027-01-03 15:45:51.382736+00', NULL, 2, NULL, NULL, 1798991151.382736);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-8254-7fa2-9c76-2c2daa9d4f80', 'acme', '01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 15:45:51.700706+00', NULL, 0, '[{"id":"01a2dc3a-8257-72fe-b0ae-bc376690b0ef","at":"2027-01-03T15:45:51.702955Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]', 1798991153.702955, 1798991151.700706);
INSERT INTO workflow.workflow_instances VALUES ('01a2dc3a-825d-7971-a1d5-25c5d0e2b1e1', 'acme', '01a2dc3a-7311-7da9-be76-c5cdd847d83c', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 15:45:51.709157+00', NULL, 0, NULL, 1798991151.709157, 1798991151.709157);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 2, 101798991149092357);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7cee-78ac-b703-531b86d3d668', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-7cee-78ac-b703-531b86d3d668', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7d47-7816-992a-38f3f489f03e', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-7d47-7816-992a-38f3f489f03e', 1, 101798991150424700);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7d74-7de6-a568-4664df80ac28', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-7d74-7de6-a568-4664df80ac28', 1, 101798991150462549);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7d8c-7686-958d-08320e7b119f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2dc3a-7d8c-7686-958d-08320e7b119f', 1, 101798991150494182);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2dc3a-7d8c-7686-958d-08320e7b119f', 1, 101798991150494182);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2dc3a-7d8c-7686-958d-08320e7b119f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 1, 101798991150552610);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 2, 101798991150731155);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-7ea1-7146-8964-6ce4225548ec', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2dc3a-7ea1-7146-8964-6ce4225548ec', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-8063-7c3e-8239-88284e69002c', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-8063-7c3e-8239-88284e69002c', 1, 101798991151292279);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-8117-7b4a-907d-6f8edcecc576', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2dc3a-8117-7b4a-907d-6f8edcecc576', 1, 1798991163501714);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-8254-7fa2-9c76-2c2daa9d4f80', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2dc3a-825d-7971-a1d5-25c5d0e2b1e1', NULL, NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'ana', '{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"id":"ana"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'bob', '{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"id":"bob"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'cleo', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"id":"cleo"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'dan', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"id":"dan"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'eve', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"id":"eve"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'hana', '{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"id":"hana"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'root', '{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"id":"root"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'b1', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"id":"b1"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'b2', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"id":"b2"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'b3', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"id":"b3"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'lea', '{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"id":"lea"}');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'hana', 'HR_MANAGER');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'root', 'WORKFLOW_ADMIN');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b1', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b2', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b3', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'lea', 'LEGAL');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-7311-7da9-be76-c5cdd847d83c', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-7318-76fa-b03c-ce53a3a0a308', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-731b-7037-83ce-cba1418be695', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-731b-7037-83ce-cba1418be695', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-731d-7c28-81fb-eeff5233ea10', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-7320-7175-b074-1f6b375eaa99', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2dc3a-7322-74f8-a88f-1b82bfb714a7', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 15:45:49.028148+00', NULL, 'bob', '2027-01-03 15:45:49.068842+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T15:45:49.068842Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-77ad-70a7-9a4f-d38dd07be539', 2, 'Hr_Manager', 'PENDING', '2027-01-03 15:45:49.092357+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7cee-78ac-b703-531b86d3d668', 1, 'Direct_Manager', 'REJECTED', '2027-01-03 15:45:50.345779+00', NULL, 'bob', '2027-01-03 15:45:50.371807+00', NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7d47-7816-992a-38f3f489f03e', 1, 'Direct_Manager', 'PENDING', '2027-01-03 15:45:50.4247+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7d74-7de6-a568-4664df80ac28', 1, 'Direct_Manager', 'PENDING', '2027-01-03 15:45:50.462549+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"remind_at":"2027-02-02T15:45:50.462549Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7d8c-7686-958d-08320e7b119f', 1, 'Role', 'PENDING', '2027-01-03 15:45:50.494182+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T15:45:50.501368Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7db2-78cb-93d1-7cbbbdbd7acf', 1, 'Direct_Manager', 'PENDING', '2027-01-03 15:45:50.55261+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 15:45:50.662266+00', NULL, 'bob', '2027-01-03 15:45:50.731155+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T15:45:50.731155Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7dec-7f16-ae92-2c072111c5e5', 2, 'Hr_Manager', 'PENDING', '2027-01-03 15:45:50.731155+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-7ea1-7146-8964-6ce4225548ec', 1, 'Legal', 'PENDING', '2027-01-03 15:45:50.873024+00', NULL, NULL, NULL, NULL, '{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-8063-7c3e-8239-88284e69002c', 1, 'Direct_Manager', 'PENDING', '2027-01-03 15:45:51.292279+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-8117-7b4a-907d-6f8edcecc576', 1, 'Direct_Manager', 'PENDING', '2027-01-03 15:45:51.501714+00', '2027-01-03 15:46:03.501714+00', NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-8254-7fa2-9c76-2c2daa9d4f80', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2dc3a-825d-7971-a1d5-25c5d0e2b1e1', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1798991151.592547, '01a2dc3a-81e5-722b-9f85-170578d925fd');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 136, 3, 3, 3, 3, 3, 3, 3, 3);
SELECT pg_catalog.setval('public.ecluse_hints_id_seq', 1, false);
SELECT pg_catalog.setval('public.ecluse_messages_seq_seq', 15, true);
ALTER TABLE ONLY public.ecluse_api_keys
    ADD CONSTRAINT ecluse_api_keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.ecluse_hints
    ADD CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_idempotency_keys
    ADD CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, key);
ALTER TABLE ONLY public.ecluse_messages
    ADD CONSTRAINT ecluse_messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.ecluse_messages
    ADD CONSTRAINT ecluse_messages_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.ecluse_pipelines
    ADD CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ecluse_sessions
    ADD CONSTRAINT ecluse_sessions_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.ecluse_version
    ADD CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ecluse_workers
    ADD CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_workflows
    ADD CONSTRAINT ecluse_workflows_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_absences
    ADD CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person);
ALTER TABLE ONLY workflow.workflow_definitions
    ADD CONSTRAINT workflow_definitions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_departments
    ADD CONSTRAINT workflow_departments_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_directories
    ADD CONSTRAINT workflow_directories_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY workflow.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_instances
    ADD CONSTRAINT workflow_instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_participants
    ADD CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id);
ALTER TABLE ONLY workflow.workflow_people
    ADD CONSTRAINT workflow_people_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_roles
    ADD CONSTRAINT workflow_roles_pkey PRIMARY KEY (tenant_id, person, role);
ALTER TABLE ONLY workflow.workflow_step_definitions
    ADD CONSTRAINT workflow_step_definitions_pkey PRIMARY KEY (definition_id, number);
ALTER TABLE ONLY workflow.workflow_step_instances
    ADD CONSTRAINT workflow_step_instances_pkey PRIMARY KEY (instance_id, number);
ALTER TABLE ONLY workflow.workflow_subscriptions
    ADD CONSTRAINT workflow_subscriptions_pkey PRIMARY KEY (name, tenant_id);
ALTER TABLE ONLY workflow.workflow_totals
    ADD CONSTRAINT workflow_totals_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY workflow.workflow_webhooks
    ADD CONSTRAINT workflow_webhooks_pkey PRIMARY KEY (tenant_id, id);
CREATE UNIQUE INDEX ecluse_api_keys_live ON public.ecluse_api_keys USING btree (name) WHERE (revoked_at IS NULL);
CREATE INDEX ecluse_idempotency_keys_by_age ON public.ecluse_idempotency_keys USING btree (created_at);
CREATE INDEX ecluse_messages_by_approval ON public.ecluse_messages USING btree (approval_id) WHERE (approval_id IS NOT NULL);
CREATE INDEX ecluse_messages_by_cause ON public.ecluse_messages USING btree (pipeline, failed_stage, error_type, seq) WHERE (failed_stage IS NOT NULL);
CREATE UNIQUE INDEX ecluse_messages_by_dedupe_key ON public.ecluse_messages USING btree (pipeline, dedupe_key) WHERE (dedupe_key IS NOT NULL);
CREATE INDEX ecluse_messages_by_end ON public.ecluse_messages USING btree (finished_at) WHERE (place = 'done'::text);
CREATE UNIQUE INDEX ecluse_messages_by_execution ON public.ecluse_messages USING btree (pipeline, execution_id, "position") WHERE (execution_id IS NOT NULL);
CREATE INDEX ecluse_messages_by_ordering_key ON public.ecluse_messages USING btree (pipeline, ordering_key, seq) WHERE ((ordering_key IS NOT NULL) AND (place <> 'done'::text));
CREATE INDEX ecluse_messages_by_place ON public.ecluse_messages USING btree (pipeline, place, seq) WHERE (place <> 'done'::text);
CREATE INDEX ecluse_messages_by_workflow ON public.ecluse_messages USING btree (workflow_id) WHERE (workflow_id IS NOT NULL);
CREATE INDEX ecluse_sessions_by_expiry ON public.ecluse_sessions USING btree (expires_at);
CREATE INDEX ecluse_workflows_by_check ON public.ecluse_workflows USING btree (checked_at);
CREATE INDEX ecluse_workflows_nudged ON public.ecluse_workflows USING btree (pipeline) WHERE (nudges > 0);
CREATE UNIQUE INDEX workflow_definitions_global ON workflow.workflow_definitions USING btree (key, version) WHERE (tenant_id IS NULL);
CREATE UNIQUE INDEX workflow_definitions_versions ON workflow.workflow_definitions USING btree (tenant_id, key, version);
CREATE INDEX workflow_directories_to_review ON workflow.workflow_directories USING btree (review_at) WHERE (review_at IS NOT NULL);
CREATE INDEX workflow_events_by_approval ON workflow.workflow_events USING btree (approval_id, id);
CREATE INDEX workflow_instances_by_entity ON workflow.workflow_instances USING btree (tenant_id, entity_id, id);
CREATE INDEX workflow_instances_by_initiator ON workflow.workflow_instances USING btree (tenant_id, initiator, id);
CREATE INDEX workflow_instances_by_status ON workflow.workflow_instances USING btree (tenant_id, status, id);
CREATE INDEX workflow_instances_by_tenant ON workflow.workflow_instances USING btree (tenant_id, id);
CREATE INDEX workflow_instances_by_type ON workflow.workflow_instances USING btree (tenant_id, entity_type, id);
CREATE INDEX workflow_instances_due ON workflow.workflow_instances USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX workflow_instances_one_open ON workflow.workflow_instances USING btree (tenant_id, entity_type, entity_id) WHERE (status = ANY (ARRAY['PENDING'::text, 'IN_PROGRESS'::text]));
CREATE INDEX workflow_instances_pending ON workflow.workflow_instances USING btree (status) WHERE (status = 'PENDING'::text);
CREATE INDEX workflow_instances_stuck ON workflow.workflow_instances USING btree (tenant_id, id) WHERE stuck;
CREATE INDEX workflow_instances_to_check ON workflow.workflow_instances USING btree (checked_at) WHERE (closed_at IS NULL);
CREATE INDEX workflow_instances_to_wake ON workflow.workflow_instances USING btree (wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX workflow_participants_inbox ON workflow.workflow_participants USING btree (tenant_id, person, urgency, instance_id) WHERE (step IS NOT NULL);
CREATE INDEX workflow_roles_holders ON workflow.workflow_roles USING btree (tenant_id, role, person);
ALTER TABLE ONLY workflow.workflow_step_definitions
    ADD CONSTRAINT workflow_step_definitions_fkey FOREIGN KEY (definition_id) REFERENCES workflow.workflow_definitions(id);
ALTER TABLE ONLY workflow.workflow_step_instances
    ADD CONSTRAINT workflow_step_instances_fkey FOREIGN KEY (instance_id) REFERENCES workflow.workflow_instances(id);
