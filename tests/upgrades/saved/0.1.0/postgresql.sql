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
    last_event bigint NOT NULL,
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
INSERT INTO public.ecluse_messages VALUES (1, '01a2d9974e36558bf56944c6fcb19d9c', 'ticks', 'bf0ebae3d2b6c61a907e', NULL, 'schedule/ticks/yearly-2027-01-03T03:28:21Z', '4a29521288b1f9b1d75b26c7a4dc22d9', NULL, 'done', 'SUCCESS', NULL, '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798946901.56345, 1798946901.81033, NULL, NULL, NULL, NULL, '{"schedule":"yearly","scheduled_at":"2027-01-03T03:28:21Z"}', NULL, NULL, NULL, '["first","SUCCESS",1,0.000155,null,null,1798946901.81033]
', '{"wait":"tick","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (5, '01a2d9975978063c5d3ca04d58d9b817', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'blocked', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798946904.442063, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"its key","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (2, '01a2d9975576744db0e483f86ea1c0b1', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'done', 'SUCCESS', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946903.419028, 1798946903.891848, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000137,null,null,1798946903.543582]
["both","SUCCESS",1,0.000209,null,null,1798946903.63405]
["sign-off","SKIPPED",1,0.000048,null,null,1798946903.722892]
["work","SUCCESS",1,0.00013,null,null,1798946903.82214]
["last","SUCCESS",1,0.000127,null,null,1798946903.891848]
', '{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (6, '01a2d99759ac77373d17f3039f15aca0', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'driven', 'PENDING', 'pipeline/narrow/stopped-stage', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946904.494963, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000187,null,null,1798946904.622292]
', '{"wait":"stopped stage","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (3, '01a2d99757607d9d802d88dc782f31f5', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'awaiting', 'AWAITING_APPROVAL', 'pipeline/jobs/approval', '1', 'sign-off', 1, 4.093000006832881e-05, 0, 0, 0, NULL, NULL, 1798946903.905784, NULL, '01a2d997-5823-7cf2-b644-f4577fc307f1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000127,null,null,1798946904.011388]
["both","SUCCESS",1,0.000228,null,null,1798946904.045081]
', '{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (7, '01a2d9975a4054f9f3e413b38b2a37d5', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'driven', 'PENDING', 'pipeline/narrow/room', '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798946904.641574, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"room","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (9, '01a2d9975a7c5e3e3475daabc8ef30dc', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'done', 'CANCELLED', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946904.7068, 1798946904.989511, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000029,null,null,1798946904.831573]
["both","SUCCESS",1,0.000069,null,null,1798946904.883915]
["sign-off","SKIPPED",1,8e-6,null,null,1798946904.932809]
["work","SUCCESS",1,0.000026,null,null,1798946904.96217]
', '{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (10, '01a2d9975c3b58fbdb8c3429fa6d1347', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'driven', 'PENDING', 'pipeline/jobs/branch', '1', 'both', 0, 0.0002515500000299653, 0, 0, 0, NULL, 1798946917.340662, 1798946905.14809, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"quick":["\"before\"",{},[]]}', '["first","SUCCESS",1,0.000104,null,null,1798946905.307623]
', '{"wait":"branch","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (8, '01a2d9975a7c5e3e3475daabc8ef30db', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'driven', 'PENDING', 'pipeline/jobs/woken', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946904.7068, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000186,null,null,1798946904.831573]
["both","SUCCESS",1,0.000228,null,null,1798946904.883915]
["sign-off","SKIPPED",1,0.000045,null,null,1798946904.932809]
["work","SUCCESS",1,0.000122,null,null,1798946904.96217]
', '{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (13, '01a2d9975f2f2d833a3713ff0336532c', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'driven', 'PENDING', 'pipeline/jobs/slot', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798946905.905005, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000819,null,null,1798946906.005993]
["both","SUCCESS",1,0.000526,null,null,1798946906.053908]
["sign-off","SKIPPED",1,0.000039,null,null,1798946906.112978]
', '{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (11, '01a2d9975d1a5168b94f0bda094de33d', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'driven', 'PENDING', 'pipeline/jobs/retry', '1', 'work', 1, 0.00014224000005924609, 0, 0, 0, NULL, 1798946917.594735, 1798946905.373442, NULL, NULL, NULL, 'ConnectionError', '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000116,null,null,1798946905.437299]
["both","SUCCESS",1,0.001397,null,null,1798946905.48441]
["sign-off","SKIPPED",1,0.000226,null,null,1798946905.532647]
', '{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (12, '01a2d9975e2f18a34538c76899ac1826', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'driven', 'PENDING', 'pipeline/jobs/dead-worker', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798946905.648175, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000875,null,null,1798946905.732692]
["both","SUCCESS",1,0.002947,null,null,1798946905.785114]
["sign-off","SKIPPED",1,0.000049,null,null,1798946905.824423]
', '{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (14, '01a2d9976043645231796dd86eda92cc', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'ready', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798946906.180597, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"dispatcher","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (15, '01a2d997606e25c7436eba266c0b1997', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'new', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798946906.223851, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"caller''s transaction","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (4, '01a2d99758603f3ddf5c62e5d163d5e4', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'dead', 'FAILURE', NULL, '1', 'work', 1, 0.00012225999944348587, 0, 0, 0, NULL, NULL, 1798946904.161635, 1798946904.414992, NULL, 'work', 'PermanentError', '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000982,null,null,1798946904.331606]
["both","SUCCESS",1,0.000869,null,null,1798946904.370166]
["sign-off","SKIPPED",1,0.000042,null,null,1798946904.389066]
', '{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0001868800000011106}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0001868800000011106},"mean_seconds":0.0001868800000011106,"buckets":{"-50":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[{"stage":"first","worker":"1d8247294d2b","since":1798946905.315434,"until":1798946907.815434,"for_slot":false}]}');
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}', '{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.24687981605529785}},"ended_by_period":{"119929793":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00015470000016648555}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00015470000016648555},"mean_seconds":0.00015470000016648555,"buckets":{"-51":1},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[]}');
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.4728200435638428},"FAILURE":{"count":1,"seconds":0.2533571720123291},"CANCELLED":{"count":1,"seconds":0.2827110290527344}},"ended_by_period":{"119929793":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.003375590001269302}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.003375590001269302},"mean_seconds":0.00037506555569658906,"buckets":{"-51":1,"-52":2,"-40":1,"-50":1,"-60":1,"-53":1,"-41":2},"next_call_at":0.0,"unattended_since":null},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.006471340000643977}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.006722890000673942},"mean_seconds":0.0007469877778526602,"buckets":{"-49":1,"-48":3,"-41":1,"-55":1,"-38":1,"-34":1,"-44":1},"next_call_at":0.0,"unattended_since":null},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.00045818000035069417}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.000499110000419023},"mean_seconds":0.00006238875005237787,"buckets":{"-57":2,"-58":3,"-68":1,"-48":1,"-59":1},"next_call_at":0.0,"unattended_since":null},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.00027695000062522013},"FAILURE":{"count":1,"seconds":0.00012225999944348587}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.0005414500001279521},"mean_seconds":0.00010829000002559042,"buckets":{"-52":3,"-61":1,"-51":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0001274799997190712}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0001274799997190712},"mean_seconds":0.0001274799997190712,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null}},"claims":{"83e9c741385ba999":{"workflow_id":"pipeline/jobs/dead-worker","worker":"1d8247294d2b","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798946908.858907,"alone":false,"revoked":false}},"waiters":[{"stage":"work","worker":"1d8247294d2b","since":1798946906.129774,"until":1798946908.629774,"for_slot":true}]}');
INSERT INTO public.ecluse_version VALUES ('0001');
INSERT INTO public.ecluse_workers VALUES ('1d8247294d2b', '{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}', 1798946908.715678);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', '1', 1798946903.921028, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', '1', 1798946904.51057, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/room', 'narrow', 'room', '1', 1798946904.667251, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', '1', 1798946904.751209, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', '1', 1798946905.194912, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', '1', 1798946905.386278, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', '1', 1798946905.659545, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', '1', 1798946905.924961, 0, 0);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d997-2033-741d-9778-57ebd73d00ef', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-03 03:28:09.780593+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d997-2056-72f7-8ccb-4baa6a307fe8', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-03 03:28:09.819836+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d997-2075-7d69-9e99-c0d6f3cdc545', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-03 03:28:09.846744+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d997-2089-7005-84e0-9494ba7402ef', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-03 03:28:09.865762+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d997-209e-79ab-aff3-261c1eadab17', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-03 03:28:09.888833+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d997-20b4-754d-aab6-12d352a754ae', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-03 03:28:09.909982+00', NULL);
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2d997-54b4-75bb-bab1-3cf1e9d8a681', NULL, NULL);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2d997-3537-728f-9e79-f223771623f0', 'approval.started', '2027-01-03 03:28:15.146259+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2d997-3537-728f-9e79-f223771623f0', 'step.assigned', '2027-01-03 03:28:15.446853+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2d997-3537-728f-9e79-f223771623f0', 'step.approved', '2027-01-03 03:28:15.621465+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d997-3706-709f-8291-94229bca08ff","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2d997-3537-728f-9e79-f223771623f0', 'step.assigned', '2027-01-03 03:28:15.931453+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2d997-4d9b-76e5-ae57-4d8db71e372e', 'approval.started', '2027-01-03 03:28:21.39901+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2d997-4d9b-76e5-ae57-4d8db71e372e', 'step.assigned', '2027-01-03 03:28:21.562465+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2d997-4d9b-76e5-ae57-4d8db71e372e', 'step.rejected', '2027-01-03 03:28:21.695778+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d997-4ec4-73b8-92aa-465de262ffaf","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2d997-4d9b-76e5-ae57-4d8db71e372e', 'approval.closed', '2027-01-03 03:28:21.840615+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2d997-4f86-7769-87a3-1dd2a778cd8f', 'approval.started', '2027-01-03 03:28:21.883887+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2d997-4f86-7769-87a3-1dd2a778cd8f', 'step.assigned', '2027-01-03 03:28:21.98981+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2d997-5016-74a8-9cfe-98b287f044b0', 'approval.started', '2027-01-03 03:28:22.030624+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2d997-5016-74a8-9cfe-98b287f044b0', 'step.assigned', '2027-01-03 03:28:22.118203+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2d997-5094-75ba-8f91-caa1f51d60db', 'approval.started', '2027-01-03 03:28:22.15505+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2d997-5094-75ba-8f91-caa1f51d60db', 'step.assigned', '2027-01-03 03:28:22.24881+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2d997-5094-75ba-8f91-caa1f51d60db', 'step.voted', '2027-01-03 03:28:22.311081+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d997-512c-708c-ae50-8e6c9d1bcd2e","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2d997-5186-7e64-9fb9-f359391baa18', 'approval.started', '2027-01-03 03:28:22.398191+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2d997-5186-7e64-9fb9-f359391baa18', 'step.assigned', '2027-01-03 03:28:22.48449+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2d997-5186-7e64-9fb9-f359391baa18', 'step.delegated', '2027-01-03 03:28:22.526748+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d997-51ff-7c55-88e9-c52c138c8188","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2d997-5186-7e64-9fb9-f359391baa18', 'step.assigned', '2027-01-03 03:28:22.617161+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2d997-5299-715c-b9fc-0b37c8ce71c3', 'approval.started', '2027-01-03 03:28:22.678615+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2d997-5299-715c-b9fc-0b37c8ce71c3', 'step.assigned', '2027-01-03 03:28:22.776217+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2d997-5299-715c-b9fc-0b37c8ce71c3', 'step.approved', '2027-01-03 03:28:23.022209+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"4f32ddb0-97dd-40f3-8852-069d699f2746","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2d997-5299-715c-b9fc-0b37c8ce71c3', 'step.assigned', '2027-01-03 03:28:23.022209+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2d997-5433-71b1-be18-3afd58478ec1', 'approval.started', '2027-01-03 03:28:23.074862+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2d997-5433-71b1-be18-3afd58478ec1', 'step.assigned', '2027-01-03 03:28:23.177595+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2d997-5433-71b1-be18-3afd58478ec1', 'step.unassigned', '2027-01-03 03:28:23.379236+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2d997-5823-7cf2-b644-f4577fc307f1', 'approval.started', '2027-01-03 03:28:24.091965+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2d99757607d9d802d88dc782f31f5","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2d997-5823-7cf2-b644-f4577fc307f1', 'step.assigned', '2027-01-03 03:28:24.228705+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2d99757607d9d802d88dc782f31f5","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2d997-5bbd-78cc-83f4-49f93caebb02', 'approval.started', '2027-01-03 03:28:25.017007+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2d997-5bbd-78cc-83f4-49f93caebb02', 'step.assigned', '2027-01-03 03:28:25.115+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-4d9b-76e5-ae57-4d8db71e372e', 'acme', '01a2d997-2033-741d-9778-57ebd73d00ef', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-03 03:28:21.39901+00', '2027-01-03 03:28:21.840615+00', 8, NULL, NULL, 1798946901.39901);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5823-7cf2-b644-f4577fc307f1', 'acme', '01a2d997-2033-741d-9778-57ebd73d00ef', 'E', '01a2d99757607d9d802d88dc782f31f5', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:28:24.091965+00', NULL, 28, NULL, NULL, 1798946904.091965);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5bbd-78cc-83f4-49f93caebb02', 'acme', '01a2d997-2089-7005-84e0-9494ba7402ef', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-03 03:28:37.115+00', false, false, '2027-01-03 03:28:25.017007+00', NULL, 30, NULL, NULL, 1798946905.017007);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5299-715c-b9fc-0b37c8ce71c3', 'acme', '01a2d997-2075-7d69-9e99-c0d6f3cdc545', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 03:28:22.678615+00', NULL, 23, NULL, NULL, 1798946905.183332);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-3537-728f-9e79-f223771623f0', 'acme', '01a2d997-2075-7d69-9e99-c0d6f3cdc545', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 03:28:15.146259+00', NULL, 4, NULL, NULL, 1798946905.183379);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5094-75ba-8f91-caa1f51d60db', 'acme', '01a2d997-2056-72f7-8ccb-4baa6a307fe8', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:28:22.15505+00', NULL, 15, NULL, NULL, 1798946905.183395);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5433-71b1-be18-3afd58478ec1', 'acme', '01a2d997-20b4-754d-aab6-12d352a754ae', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-03 03:28:23.074862+00', NULL, 26, NULL, NULL, 1798946905.183407);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5186-7e64-9fb9-f359391baa18', 'acme', '01a2d997-2033-741d-9778-57ebd73d00ef', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:28:22.398191+00', NULL, 19, NULL, NULL, 1798946905.183424);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-5016-74a8-9cfe-98b287f044b0', 'acme', '01a2d997-209e-79ab-aff3-261c1eadab17', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:28:22.030624+00', NULL, 12, NULL, NULL, 1798946905.183436);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-4f86-7769-87a3-1dd2a778cd8f', 'acme', '01a2d997-2033-741d-9778-57ebd73d00ef', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:28:21.883887+00', NULL, 10, NULL, NULL, 1798946905.183447);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-607d-7a76-ae06-b7c2955bd7ca', 'acme', '01a2d997-2033-741d-9778-57ebd73d00ef', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 03:28:26.234071+00', NULL, 0, '[{"id":"01a2d997-6087-7ab0-81e3-4ca1e33884fb","at":"2027-01-03T03:28:26.247344Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]', 1798946906.234071, 1798946906.234071);
INSERT INTO workflow.workflow_instances VALUES ('01a2d997-60ac-7030-9508-ef2ff4fc7bd5', 'acme', '01a2d997-2033-741d-9778-57ebd73d00ef', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 03:28:26.282626+00', NULL, 0, NULL, 1798946906.282626, 1798946906.282626);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-3537-728f-9e79-f223771623f0', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-3537-728f-9e79-f223771623f0', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d997-3537-728f-9e79-f223771623f0', 2, 101798946895931453);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-4d9b-76e5-ae57-4d8db71e372e', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-4d9b-76e5-ae57-4d8db71e372e', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-4f86-7769-87a3-1dd2a778cd8f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-4f86-7769-87a3-1dd2a778cd8f', 1, 101798946901989810);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5016-74a8-9cfe-98b287f044b0', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-5016-74a8-9cfe-98b287f044b0', 1, 101798946902118203);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5094-75ba-8f91-caa1f51d60db', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2d997-5094-75ba-8f91-caa1f51d60db', 1, 101798946902248810);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2d997-5094-75ba-8f91-caa1f51d60db', 1, 101798946902248810);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2d997-5094-75ba-8f91-caa1f51d60db', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5186-7e64-9fb9-f359391baa18', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-5186-7e64-9fb9-f359391baa18', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2d997-5186-7e64-9fb9-f359391baa18', 1, 101798946902484490);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5299-715c-b9fc-0b37c8ce71c3', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-5299-715c-b9fc-0b37c8ce71c3', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d997-5299-715c-b9fc-0b37c8ce71c3', 2, 101798946903022209);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5433-71b1-be18-3afd58478ec1', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2d997-5433-71b1-be18-3afd58478ec1', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5823-7cf2-b644-f4577fc307f1', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-5823-7cf2-b644-f4577fc307f1', 1, 101798946904228705);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-5bbd-78cc-83f4-49f93caebb02', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d997-5bbd-78cc-83f4-49f93caebb02', 1, 1798946917115000);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-607d-7a76-ae06-b7c2955bd7ca', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d997-60ac-7030-9508-ef2ff4fc7bd5', NULL, NULL);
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
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-2033-741d-9778-57ebd73d00ef', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-2056-72f7-8ccb-4baa6a307fe8', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-2075-7d69-9e99-c0d6f3cdc545', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-2075-7d69-9e99-c0d6f3cdc545', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-2089-7005-84e0-9494ba7402ef', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-209e-79ab-aff3-261c1eadab17', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d997-20b4-754d-aab6-12d352a754ae', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-3537-728f-9e79-f223771623f0', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 03:28:15.446853+00', NULL, 'bob', '2027-01-03 03:28:15.621465+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:28:15.621465Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-3537-728f-9e79-f223771623f0', 2, 'Hr_Manager', 'PENDING', '2027-01-03 03:28:15.931453+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-4d9b-76e5-ae57-4d8db71e372e', 1, 'Direct_Manager', 'REJECTED', '2027-01-03 03:28:21.562465+00', NULL, 'bob', '2027-01-03 03:28:21.695778+00', NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-4f86-7769-87a3-1dd2a778cd8f', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:28:21.98981+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5016-74a8-9cfe-98b287f044b0', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:28:22.118203+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"remind_at":"2027-02-02T03:28:22.118203Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5094-75ba-8f91-caa1f51d60db', 1, 'Role', 'PENDING', '2027-01-03 03:28:22.24881+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T03:28:22.311081Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5186-7e64-9fb9-f359391baa18', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:28:22.48449+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5299-715c-b9fc-0b37c8ce71c3', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 03:28:22.776217+00', NULL, 'bob', '2027-01-03 03:28:23.022209+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:28:23.022209Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5299-715c-b9fc-0b37c8ce71c3', 2, 'Hr_Manager', 'PENDING', '2027-01-03 03:28:23.022209+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5433-71b1-be18-3afd58478ec1', 1, 'Legal', 'PENDING', '2027-01-03 03:28:23.177595+00', NULL, NULL, NULL, NULL, '{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5823-7cf2-b644-f4577fc307f1', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:28:24.228705+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-5bbd-78cc-83f4-49f93caebb02', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:28:25.115+00', '2027-01-03 03:28:37.115+00', NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-607d-7a76-ae06-b7c2955bd7ca', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d997-60ac-7030-9508-ef2ff4fc7bd5', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1798946905.164878, '01a2d997-5c34-7851-ba9d-54a03eecbfa6');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 554, 3, 3, 3, 3, 3, 3, 3, 3);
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
