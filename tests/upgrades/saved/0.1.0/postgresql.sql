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
INSERT INTO public.ecluse_messages VALUES (1, '01a2d989e6fb75794afa206b67bbf4fc', 'ticks', '6c7330c918c680ab8129', NULL, 'schedule/ticks/yearly-2027-01-03T03:13:42Z', '1a9a16b8395d519542ea942213abd0a9', NULL, 'done', 'SUCCESS', NULL, '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798946023.166905, 1798946023.319935, NULL, NULL, NULL, NULL, '{"schedule":"yearly","scheduled_at":"2027-01-03T03:13:42Z"}', NULL, NULL, NULL, '["first","SUCCESS",1,0.000191,null,null,1798946023.319935]
', '{"wait":"tick","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (5, '01a2d989ecf4536b0dcdae2ece98db4d', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'blocked', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798946024.693928, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"its key","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (2, '01a2d989ea74528c1d4a9ceb4780b123', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'done', 'SUCCESS', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946024.052801, 1798946024.34837, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000161,null,null,1798946024.148121]
["both","SUCCESS",1,0.000848,null,null,1798946024.208615]
["sign-off","SKIPPED",1,0.000048,null,null,1798946024.252158]
["work","SUCCESS",1,0.000124,null,null,1798946024.302307]
["last","SUCCESS",1,0.000115,null,null,1798946024.34837]
', '{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (6, '01a2d989ed12140f987caaa971535086', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'driven', 'PENDING', 'pipeline/narrow/stopped-stage', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946024.723433, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000095,null,null,1798946024.78903]
', '{"wait":"stopped stage","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (3, '01a2d989eba31a74a77437dbfc1fb6f0', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'awaiting', 'AWAITING_APPROVAL', 'pipeline/jobs/approval', '1', 'sign-off', 1, 3.517000004649162e-05, 0, 0, 0, NULL, NULL, 1798946024.356059, NULL, '01a2d989-ec00-7754-b390-221706f67f95', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000131,null,null,1798946024.413553]
["both","SUCCESS",1,0.00019,null,null,1798946024.429067]
', '{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (7, '01a2d989ed6c4a7e8e6f91db1f71479a', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'driven', 'PENDING', 'pipeline/narrow/room', '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798946024.813838, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"room","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (9, '01a2d989ed8a5c2d933db2f7608f3157', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'done', 'CANCELLED', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946024.844058, 1798946025.017747, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000023,null,null,1798946024.908374]
["both","SUCCESS",1,0.000079,null,null,1798946024.938197]
["sign-off","SKIPPED",1,9e-6,null,null,1798946024.97242]
["work","SUCCESS",1,0.000024,null,null,1798946024.995808]
', '{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (10, '01a2d989eea83d34555f3edb445d7103', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'driven', 'PENDING', 'pipeline/jobs/branch', '1', 'both', 0, 0.00020306999977037776, 0, 0, 0, NULL, 1798946037.211176, 1798946025.130638, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"quick":["\"before\"",{}]}', '["first","SUCCESS",1,0.000108,null,null,1798946025.175122]
', '{"wait":"branch","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (8, '01a2d989ed8a5c2d933db2f7608f3156', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'driven', 'PENDING', 'pipeline/jobs/woken', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798946024.844058, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000114,null,null,1798946024.908374]
["both","SUCCESS",1,0.000225,null,null,1798946024.938197]
["sign-off","SKIPPED",1,0.000057,null,null,1798946024.97242]
["work","SUCCESS",1,0.000113,null,null,1798946024.995808]
', '{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (13, '01a2d989f0645a15146c8aaa81ad3719', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'driven', 'PENDING', 'pipeline/jobs/slot', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798946025.578061, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000093,null,null,1798946025.622921]
["both","SUCCESS",1,0.000182,null,null,1798946025.636397]
["sign-off","SKIPPED",1,0.000063,null,null,1798946025.66552]
', '{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (14, '01a2d989f10022e49521d80e8f4b1cf3', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'ready', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798946025.730139, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"dispatcher","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (11, '01a2d989ef21534f723e90e1e4a34951', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'driven', 'PENDING', 'pipeline/jobs/retry', '1', 'work', 1, 0.0001051500003086403, 0, 0, 0, NULL, 1798946037.383507, 1798946025.250309, NULL, NULL, NULL, 'ConnectionError', '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000095,null,null,1798946025.314832]
["both","SUCCESS",1,0.000302,null,null,1798946025.338738]
["sign-off","SKIPPED",1,0.000049,null,null,1798946025.363976]
', '{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (12, '01a2d989efd52456b2caa7e290a49b38', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'driven', 'PENDING', 'pipeline/jobs/dead-worker', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798946025.430319, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.00011,null,null,1798946025.490613]
["both","SUCCESS",1,0.002152,null,null,1798946025.512377]
["sign-off","SKIPPED",1,0.000035,null,null,1798946025.528453]
', '{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (15, '01a2d989f10b04fa6213296a821cfe6f', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'new', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798946025.740286, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"caller''s transaction","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (4, '01a2d989ec2268b89440f44414082c9e', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'dead', 'FAILURE', NULL, '1', 'work', 1, 0.00010216999999101972, 0, 0, 0, NULL, NULL, 1798946024.483589, 1798946024.650485, NULL, 'work', 'PermanentError', '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000127,null,null,1798946024.580884]
["both","SUCCESS",1,0.000186,null,null,1798946024.603568]
["sign-off","SKIPPED",1,0.000062,null,null,1798946024.623365]
', '{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00009497000064584427}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00009497000064584427},"mean_seconds":0.00009497000064584427,"buckets":{"-53":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0}},"claims":{},"waiters":[{"stage":"first","worker":"7211cb94a92d","since":1798946025.440943,"until":1798946027.940943,"for_slot":false}]}');
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}', '{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.1530301570892334}},"ended_by_period":{"119929734":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00019125000017083948}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00019125000017083948},"mean_seconds":0.00019125000017083948,"buckets":{"-49":1},"next_call_at":0.0}},"claims":{},"waiters":[]}');
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.29556918144226074},"FAILURE":{"count":1,"seconds":0.16689610481262207},"CANCELLED":{"count":1,"seconds":0.1736888885498047}},"ended_by_period":{"119929734":2,"119929735":1},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0009627000008549658}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0009627000008549658},"mean_seconds":0.00010696666676166287,"buckets":{"-50":1,"-52":3,"-62":1,"-53":3,"-54":1},"next_call_at":0.0},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.0041647400003057555}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.004367810000076133},"mean_seconds":0.00048531222223068145,"buckets":{"-41":1,"-49":2,"-50":2,"-48":1,"-55":1,"-47":1,"-35":1},"next_call_at":0.0},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.00032285000179399503}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.00035802000184048666},"mean_seconds":0.00004475250023006084,"buckets":{"-57":2,"-59":2,"-56":3,"-67":1},"next_call_at":0.0},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.00026155999967159005},"FAILURE":{"count":1,"seconds":0.00010216999999101972}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.00046887999997125007},"mean_seconds":0.00009377599999425002,"buckets":{"-52":2,"-53":2,"-61":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00011472000005596783}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00011472000005596783},"mean_seconds":0.00011472000005596783,"buckets":{"-52":1},"next_call_at":0.0}},"claims":{"935b315558b8dbdf":{"workflow_id":"pipeline/jobs/dead-worker","worker":"7211cb94a92d","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798946028.548292,"alone":false,"revoked":false}},"waiters":[{"stage":"work","worker":"7211cb94a92d","since":1798946025.678431,"until":1798946028.178431,"for_slot":true}]}');
INSERT INTO public.ecluse_version VALUES ('0001');
INSERT INTO public.ecluse_workers VALUES ('7211cb94a92d', '{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}', 1798946027.407072);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', '1', 1798946024.36219, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', '1', 1798946024.734194, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/room', 'narrow', 'room', '1', 1798946024.825059, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', '1', 1798946024.855362, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', '1', 1798946025.137092, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', '1', 1798946025.26218, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', '1', 1798946025.45085, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', '1', 1798946025.588713, 0, 0);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d989-cf99-7732-893c-ae42b42fcfbf', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-03 03:13:37.17849+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d989-cfa8-7d94-9aba-13c5e8119034', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-03 03:13:37.193714+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d989-cfb0-7f03-b1c1-c82a4899cd5e', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-03 03:13:37.20163+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d989-cfbd-7205-9fd4-333ef7f67110', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-03 03:13:37.214615+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d989-cfc6-7e48-93db-0e9ecd5fb698', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-03 03:13:37.22404+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d989-cfce-7b80-ad2b-6444fc195a6a', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-03 03:13:37.231323+00', NULL);
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2d989-ea14-7563-863e-7b4d9701d1b4', NULL, NULL);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2d989-dad3-7342-91da-eeaf079cfb9b', 'approval.started', '2027-01-03 03:13:40.047032+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2d989-dad3-7342-91da-eeaf079cfb9b', 'step.assigned', '2027-01-03 03:13:40.251786+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2d989-dad3-7342-91da-eeaf079cfb9b', 'step.approved', '2027-01-03 03:13:40.338507+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d989-dbf2-7ffc-897a-60b1eb922d4e","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2d989-dad3-7342-91da-eeaf079cfb9b', 'step.assigned', '2027-01-03 03:13:40.403604+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2d989-e659-7aa7-ae8b-180eaf914b5f', 'approval.started', '2027-01-03 03:13:42.995677+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2d989-e659-7aa7-ae8b-180eaf914b5f', 'step.assigned', '2027-01-03 03:13:43.130153+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2d989-e659-7aa7-ae8b-180eaf914b5f', 'step.rejected', '2027-01-03 03:13:43.205504+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d989-e726-726f-8f61-73855e0c811f","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2d989-e659-7aa7-ae8b-180eaf914b5f', 'approval.closed', '2027-01-03 03:13:43.275441+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2d989-e77e-7ee9-95b9-8975f321fffd', 'approval.started', '2027-01-03 03:13:43.289553+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2d989-e77e-7ee9-95b9-8975f321fffd', 'step.assigned', '2027-01-03 03:13:43.364146+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2d989-e7df-76a4-aa65-0f5eb814bdf9', 'approval.started', '2027-01-03 03:13:43.390102+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2d989-e7df-76a4-aa65-0f5eb814bdf9', 'step.assigned', '2027-01-03 03:13:43.452408+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 'approval.started', '2027-01-03 03:13:43.482552+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 'step.assigned', '2027-01-03 03:13:43.541864+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 'step.voted', '2027-01-03 03:13:43.574114+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d989-e896-73df-9850-991a5dfa76a9","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2d989-e8c7-704a-ba8e-213da3cc54bb', 'approval.started', '2027-01-03 03:13:43.619925+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2d989-e8c7-704a-ba8e-213da3cc54bb', 'step.assigned', '2027-01-03 03:13:43.658307+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2d989-e8c7-704a-ba8e-213da3cc54bb', 'step.delegated', '2027-01-03 03:13:43.685916+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d989-e906-7254-9e5a-8dd03f98bbdf","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2d989-e8c7-704a-ba8e-213da3cc54bb', 'step.assigned', '2027-01-03 03:13:43.731949+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2d989-e947-7c57-90b2-2d3143cd9f3f', 'approval.started', '2027-01-03 03:13:43.749466+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2d989-e947-7c57-90b2-2d3143cd9f3f', 'step.assigned', '2027-01-03 03:13:43.794772+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2d989-e947-7c57-90b2-2d3143cd9f3f', 'step.approved', '2027-01-03 03:13:43.87426+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"c642411c-f562-40cc-9947-b657281b6562","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2d989-e947-7c57-90b2-2d3143cd9f3f', 'step.assigned', '2027-01-03 03:13:43.87426+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', 'approval.started', '2027-01-03 03:13:43.901974+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', 'step.assigned', '2027-01-03 03:13:43.926703+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', 'step.unassigned', '2027-01-03 03:13:44.036386+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2d989-ec00-7754-b390-221706f67f95', 'approval.started', '2027-01-03 03:13:44.446523+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2d989eba31a74a77437dbfc1fb6f0","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2d989-ec00-7754-b390-221706f67f95', 'step.assigned', '2027-01-03 03:13:44.525795+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2d989eba31a74a77437dbfc1fb6f0","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2d989-ee4c-7c0a-8039-784a26433682', 'approval.started', '2027-01-03 03:13:45.035205+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2d989-ee4c-7c0a-8039-784a26433682', 'step.assigned', '2027-01-03 03:13:45.093355+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e659-7aa7-ae8b-180eaf914b5f', 'acme', '01a2d989-cf99-7732-893c-ae42b42fcfbf', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-03 03:13:42.995677+00', '2027-01-03 03:13:43.275441+00', 8, NULL, NULL, 1798946022.995677);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e77e-7ee9-95b9-8975f321fffd', 'acme', '01a2d989-cf99-7732-893c-ae42b42fcfbf', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:13:43.289553+00', NULL, 10, NULL, NULL, 1798946023.289553);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e7df-76a4-aa65-0f5eb814bdf9', 'acme', '01a2d989-cfc6-7e48-93db-0e9ecd5fb698', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:13:43.390102+00', NULL, 12, NULL, NULL, 1798946023.390102);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 'acme', '01a2d989-cfa8-7d94-9aba-13c5e8119034', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:13:43.482552+00', NULL, 15, NULL, NULL, 1798946023.482552);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e8c7-704a-ba8e-213da3cc54bb', 'acme', '01a2d989-cf99-7732-893c-ae42b42fcfbf', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:13:43.619925+00', NULL, 19, NULL, NULL, 1798946023.619925);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e947-7c57-90b2-2d3143cd9f3f', 'acme', '01a2d989-cfb0-7f03-b1c1-c82a4899cd5e', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 03:13:43.749466+00', NULL, 23, NULL, NULL, 1798946023.749466);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', 'acme', '01a2d989-cfce-7b80-ad2b-6444fc195a6a', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-03 03:13:43.901974+00', NULL, 26, NULL, NULL, 1798946023.901974);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-ec00-7754-b390-221706f67f95', 'acme', '01a2d989-cf99-7732-893c-ae42b42fcfbf', 'E', '01a2d989eba31a74a77437dbfc1fb6f0', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 03:13:44.446523+00', NULL, 28, NULL, NULL, 1798946024.446523);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-dad3-7342-91da-eeaf079cfb9b', 'acme', '01a2d989-cfb0-7f03-b1c1-c82a4899cd5e', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 03:13:40.047032+00', NULL, 4, NULL, NULL, 1798946024.950795);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-ee4c-7c0a-8039-784a26433682', 'acme', '01a2d989-cfbd-7205-9fd4-333ef7f67110', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-03 03:13:57.093355+00', false, false, '2027-01-03 03:13:45.035205+00', NULL, 30, NULL, NULL, 1798946025.035205);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-f112-74c3-a410-4f6f1bbb2b8b', 'acme', '01a2d989-cf99-7732-893c-ae42b42fcfbf', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 03:13:45.745672+00', NULL, 0, '[{"id":"01a2d989-f119-7783-a633-bfe0571642c2","at":"2027-01-03T03:13:45.753319Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]', 1798946025.745672, 1798946025.745672);
INSERT INTO workflow.workflow_instances VALUES ('01a2d989-f127-733b-aae4-ce6bd88e1a22', 'acme', '01a2d989-cf99-7732-893c-ae42b42fcfbf', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 03:13:45.76632+00', NULL, 0, NULL, 1798946025.76632, 1798946025.76632);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-dad3-7342-91da-eeaf079cfb9b', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-dad3-7342-91da-eeaf079cfb9b', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d989-dad3-7342-91da-eeaf079cfb9b', 2, 101798946020403604);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e659-7aa7-ae8b-180eaf914b5f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-e659-7aa7-ae8b-180eaf914b5f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e77e-7ee9-95b9-8975f321fffd', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-e77e-7ee9-95b9-8975f321fffd', 1, 101798946023364146);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e7df-76a4-aa65-0f5eb814bdf9', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-e7df-76a4-aa65-0f5eb814bdf9', 1, 101798946023452408);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 1, 101798946023541864);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 1, 101798946023541864);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e8c7-704a-ba8e-213da3cc54bb', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-e8c7-704a-ba8e-213da3cc54bb', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2d989-e8c7-704a-ba8e-213da3cc54bb', 1, 101798946023658307);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e947-7c57-90b2-2d3143cd9f3f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-e947-7c57-90b2-2d3143cd9f3f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d989-e947-7c57-90b2-2d3143cd9f3f', 2, 101798946023874260);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-ec00-7754-b390-221706f67f95', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-ec00-7754-b390-221706f67f95', 1, 101798946024525795);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-ee4c-7c0a-8039-784a26433682', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d989-ee4c-7c0a-8039-784a26433682', 1, 1798946037093355);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-f112-74c3-a410-4f6f1bbb2b8b', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d989-f127-733b-aae4-ce6bd88e1a22', NULL, NULL);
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
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cf99-7732-893c-ae42b42fcfbf', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cfa8-7d94-9aba-13c5e8119034', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cfb0-7f03-b1c1-c82a4899cd5e', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cfb0-7f03-b1c1-c82a4899cd5e', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cfbd-7205-9fd4-333ef7f67110', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cfc6-7e48-93db-0e9ecd5fb698', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d989-cfce-7b80-ad2b-6444fc195a6a', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-dad3-7342-91da-eeaf079cfb9b', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 03:13:40.251786+00', NULL, 'bob', '2027-01-03 03:13:40.338507+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:13:40.338507Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-dad3-7342-91da-eeaf079cfb9b', 2, 'Hr_Manager', 'PENDING', '2027-01-03 03:13:40.403604+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e659-7aa7-ae8b-180eaf914b5f', 1, 'Direct_Manager', 'REJECTED', '2027-01-03 03:13:43.130153+00', NULL, 'bob', '2027-01-03 03:13:43.205504+00', NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e77e-7ee9-95b9-8975f321fffd', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:13:43.364146+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e7df-76a4-aa65-0f5eb814bdf9', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:13:43.452408+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"remind_at":"2027-02-02T03:13:43.452408Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e83c-7062-b7da-f2cf0ac9d6bb', 1, 'Role', 'PENDING', '2027-01-03 03:13:43.541864+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T03:13:43.574114Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e8c7-704a-ba8e-213da3cc54bb', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:13:43.658307+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e947-7c57-90b2-2d3143cd9f3f', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 03:13:43.794772+00', NULL, 'bob', '2027-01-03 03:13:43.87426+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T03:13:43.874260Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e947-7c57-90b2-2d3143cd9f3f', 2, 'Hr_Manager', 'PENDING', '2027-01-03 03:13:43.87426+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-e9de-79ff-a5fb-7aff9eacb7a5', 1, 'Legal', 'PENDING', '2027-01-03 03:13:43.926703+00', NULL, NULL, NULL, NULL, '{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-ec00-7754-b390-221706f67f95', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:13:44.525795+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-ee4c-7c0a-8039-784a26433682', 1, 'Direct_Manager', 'PENDING', '2027-01-03 03:13:45.093355+00', '2027-01-03 03:13:57.093355+00', NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-f112-74c3-a410-4f6f1bbb2b8b', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d989-f127-733b-aae4-ce6bd88e1a22', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1798946025.121844, '01a2d989-ee98-7960-bb13-c694aa35effd');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 241, 3, 3, 3, 3, 3, 3, 3, 3);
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
