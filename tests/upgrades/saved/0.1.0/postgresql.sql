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
INSERT INTO public.ecluse_messages VALUES (1, '01a2d974d0285e474bef90a8867eb7eb', 'ticks', 'bbffd6d69b33e4d6df53', NULL, 'schedule/ticks/yearly-2027-01-03T02:50:40Z', '6ad2726b2d0e9c20034edefb5d99a84e', NULL, 'done', 'SUCCESS', NULL, '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798944641.099183, 1798944642.15278, NULL, NULL, NULL, NULL, '{"schedule":"yearly","scheduled_at":"2027-01-03T02:50:40Z"}', NULL, NULL, NULL, '["first","SUCCESS",1,0.00054,null,null,1798944642.15278]
', '{"wait":"tick","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (5, '01a2d97505616e518f46c65e37d51323', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'blocked', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798944654.746771, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"its key","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (2, '01a2d974f040703ffcac3096d9d7e115', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'done', 'SUCCESS', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798944649.319068, 1798944651.094722, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000145,null,null,1798944649.814654]
["both","SUCCESS",1,0.010665,null,null,1798944650.192734]
["sign-off","SKIPPED",1,0.000057,null,null,1798944650.506868]
["work","SUCCESS",1,0.000121,null,null,1798944650.890257]
["last","SUCCESS",1,0.005435,null,null,1798944651.094722]
', '{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (6, '01a2d975061a7d6d1281ac0792e95364', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'driven', 'PENDING', 'pipeline/narrow/stopped-stage', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798944654.896934, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000121,null,null,1798944655.640085]
', '{"wait":"stopped stage","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (3, '01a2d974f78d1288c552703fab35cbb3', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'awaiting', 'AWAITING_APPROVAL', 'pipeline/jobs/approval', '1', 'sign-off', 1, 4.456999977264786e-05, 0, 0, 0, NULL, NULL, 1798944651.172365, NULL, '01a2d974-fd6e-7a2f-bb7d-0d0893090445', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.003149,null,null,1798944651.72553]
["both","SUCCESS",1,0.048375,null,null,1798944652.092582]
', '{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (7, '01a2d97509a2376e9fa09ee730fec8cb', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'driven', 'PENDING', 'pipeline/narrow/room', '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798944655.805241, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"room","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (8, '01a2d9750b5463ce8e968092d60493db', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'driven', 'PENDING', 'pipeline/jobs/woken', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798944656.23125, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000122,null,null,1798944656.773089]
["both","SUCCESS",1,0.00021,null,null,1798944657.219222]
["sign-off","SKIPPED",1,0.00005,null,null,1798944657.568455]
["work","SUCCESS",1,0.000123,null,null,1798944658.08698]
', '{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (4, '01a2d974fe905d94e47ef70005871179', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'dead', 'FAILURE', NULL, '1', 'work', 1, 9.812000007514143e-05, 0, 0, 0, NULL, NULL, 1798944652.967194, 1798944654.512366, NULL, 'work', 'PermanentError', '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000119,null,null,1798944653.696147]
["both","SUCCESS",1,0.000178,null,null,1798944653.886087]
["sign-off","SKIPPED",1,0.000059,null,null,1798944654.297503]
', '{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (9, '01a2d9750b5463ce8e968092d60493dc', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'done', 'CANCELLED', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798944656.23125, 1798944658.325832, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000023,null,null,1798944656.773089]
["both","SUCCESS",1,0.000066,null,null,1798944657.219222]
["sign-off","SKIPPED",1,9e-6,null,null,1798944657.568455]
["work","SUCCESS",1,0.000024,null,null,1798944658.08698]
', '{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (11, '01a2d9751c3a62350a65c0d38b81bff4', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'driven', 'PENDING', 'pipeline/jobs/retry', '1', 'work', 1, 0.00011124000047857407, 0, 0, 0, NULL, 1798944674.529364, 1798944660.553118, NULL, NULL, NULL, 'ConnectionError', '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 123, in _single\n    return [self._passed(await returned if handler.is_async else returned, call)]\n                         ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000127,null,null,1798944661.266859]
["both","SUCCESS",1,0.000173,null,null,1798944661.87878]
["sign-off","SKIPPED",1,0.000066,null,null,1798944662.196616]
', '{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (10, '01a2d97516cb706df5ebaaddb093fd0e', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'driven', 'PENDING', 'pipeline/jobs/branch', '1', 'both', 0, 0.00021901000036450569, 0, 0, 0, NULL, 1798944672.398586, 1798944659.177894, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"quick":["\"before\"",{}]}', '["first","SUCCESS",1,0.00099,null,null,1798944659.891653]
', '{"wait":"branch","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (12, '01a2d97525061d79351dba5f26e275ce', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'driven', 'PENDING', 'pipeline/jobs/dead-worker', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798944662.793637, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000117,null,null,1798944663.473282]
["both","SUCCESS",1,0.000202,null,null,1798944663.849465]
["sign-off","SKIPPED",1,0.000061,null,null,1798944664.247303]
', '{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (14, '01a2d975328561b79a0efa74cc1ab92c', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'ready', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798944666.25656, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"dispatcher","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (13, '01a2d9752bb72fd781572ef1de45385b', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'driven', 'PENDING', 'pipeline/jobs/slot', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798944664.527395, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000164,null,null,1798944665.031656]
["both","SUCCESS",1,0.000202,null,null,1798944665.359172]
["sign-off","SKIPPED",1,0.000059,null,null,1798944665.786926]
', '{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (15, '01a2d97532fd770fdb3122016b76e7b1', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'new', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798944666.393886, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"caller''s transaction","ran":[]}');
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00012060999961249763}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00012060999961249763},"mean_seconds":0.00012060999961249763,"buckets":{"-52":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0}},"claims":{},"waiters":[{"stage":"first","worker":"5b9f98e55444","since":1798944657.383032,"until":1798944667.719203,"for_slot":false}]}');
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}', '{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":1.0535969734191895}},"ended_by_period":{"119929642":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.0005401599992183037}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.0005401599992183037},"mean_seconds":0.0005401599992183037,"buckets":{"-43":1},"next_call_at":0.0}},"claims":{},"waiters":[]}');
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":1.7756540775299072},"FAILURE":{"count":1,"seconds":1.5451719760894775},"CANCELLED":{"count":1,"seconds":2.0945818424224854}},"ended_by_period":{"119929643":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.004955890000928775}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.004955890000928775},"mean_seconds":0.0005506544445476418,"buckets":{"-51":1,"-33":1,"-52":4,"-62":1,"-40":1,"-50":1},"next_call_at":0.0},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.060071719998632034}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.06029072999899654},"mean_seconds":0.006698969999888507,"buckets":{"-26":1,"-17":1,"-50":2,"-49":4,"-56":1},"next_call_at":0.0},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.00036007999915455}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.0004046499989271979},"mean_seconds":0.000050581249865899736,"buckets":{"-56":5,"-58":1,"-57":1,"-67":1},"next_call_at":0.0},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.00026824999986274634},"FAILURE":{"count":1,"seconds":0.00009812000007514143}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.00047761000041646184},"mean_seconds":0.00009552200008329237,"buckets":{"-52":2,"-53":2,"-61":1},"next_call_at":0.0},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.005435120000583993}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.005435120000583993},"mean_seconds":0.005435120000583993,"buckets":{"-30":1},"next_call_at":0.0}},"claims":{"8ddb618c895d7bc9":{"workflow_id":"pipeline/jobs/dead-worker","worker":"5b9f98e55444","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798944668.313553,"alone":false,"revoked":false}},"waiters":[]}');
INSERT INTO public.ecluse_version VALUES ('0001');
INSERT INTO public.ecluse_workers VALUES ('5b9f98e55444', '{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}', 1798944667.863896);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', '1', 1798944659.503218, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', '1', 1798944660.645905, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', '1', 1798944654.925173, 1798944661.636064, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/room', 'narrow', 'room', '1', 1798944656.008383, 1798944661.636064, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', '1', 1798944656.372778, 1798944661.636064, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', '1', 1798944662.92834, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', '1', 1798944651.319975, 1798944663.926945, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', '1', 1798944664.622658, 0, 0);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d973-f464-7254-a66f-c888e3bc5cfa', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-03 02:49:44.805092+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d973-f4a4-75ef-9f12-745e163396a3', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-03 02:49:44.872685+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d973-f4cc-7036-85ed-e5547412cdc4', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-03 02:49:44.909213+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d973-f4e2-70f2-beba-5912ac44b893', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-03 02:49:44.931498+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d973-f526-7b99-ad49-fb1e6f4a8f50', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-03 02:49:45.000303+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d973-f544-7a84-94b4-61331c662b96', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-03 02:49:45.029627+00', NULL);
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2d974-ec30-7eba-8d7a-445d438fec61', NULL, NULL);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2d974-6fc0-7ccb-9d3a-245f76875777', 'approval.started', '2027-01-03 02:50:16.361997+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2d974-6fc0-7ccb-9d3a-245f76875777', 'step.assigned', '2027-01-03 02:50:16.91273+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2d974-6fc0-7ccb-9d3a-245f76875777', 'step.approved', '2027-01-03 02:50:17.50667+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d974-7429-74d7-b34c-e2ca84949620","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2d974-6fc0-7ccb-9d3a-245f76875777', 'step.assigned', '2027-01-03 02:50:17.917426+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2d974-cf8c-780a-8274-fe42dabe32e9', 'approval.started', '2027-01-03 02:50:40.875744+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2d974-cf8c-780a-8274-fe42dabe32e9', 'step.assigned', '2027-01-03 02:50:41.950744+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2d974-cf8c-780a-8274-fe42dabe32e9', 'step.rejected', '2027-01-03 02:50:42.540936+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d974-d5fc-7a0f-998b-0165ca527036","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2d974-cf8c-780a-8274-fe42dabe32e9', 'approval.closed', '2027-01-03 02:50:42.922647+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2d974-d844-7c9b-83d4-ef2a9ca5112c', 'approval.started', '2027-01-03 02:50:43.10591+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2d974-d844-7c9b-83d4-ef2a9ca5112c', 'step.assigned', '2027-01-03 02:50:43.306983+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2d974-d9b9-7f94-89e6-c2f6651b0dc5', 'approval.started', '2027-01-03 02:50:43.461154+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2d974-d9b9-7f94-89e6-c2f6651b0dc5', 'step.assigned', '2027-01-03 02:50:43.762919+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2d974-dbac-74f5-b098-32ef1b60766d', 'approval.started', '2027-01-03 02:50:43.980729+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2d974-dbac-74f5-b098-32ef1b60766d', 'step.assigned', '2027-01-03 02:50:44.393585+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2d974-dbac-74f5-b098-32ef1b60766d', 'step.voted', '2027-01-03 02:50:44.723811+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d974-de7f-77dd-801b-2d9d59b06027","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2d974-e0d9-7e70-911b-daa5c63001a7', 'approval.started', '2027-01-03 02:50:45.290737+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2d974-e0d9-7e70-911b-daa5c63001a7', 'step.assigned', '2027-01-03 02:50:45.716366+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2d974-e0d9-7e70-911b-daa5c63001a7', 'step.delegated', '2027-01-03 02:50:45.867392+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d974-e2ed-73cc-9c64-8ff150cdc520","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2d974-e0d9-7e70-911b-daa5c63001a7', 'step.assigned', '2027-01-03 02:50:46.037775+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2d974-e441-7dcf-b30c-33867bf09a99', 'approval.started', '2027-01-03 02:50:46.165089+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2d974-e441-7dcf-b30c-33867bf09a99', 'step.assigned', '2027-01-03 02:50:46.484962+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2d974-e441-7dcf-b30c-33867bf09a99', 'step.approved', '2027-01-03 02:50:47.29134+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"1e1fdd9b-0d40-4852-840b-5f8c98a62436","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2d974-e441-7dcf-b30c-33867bf09a99', 'step.assigned', '2027-01-03 02:50:47.29134+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', 'approval.started', '2027-01-03 02:50:47.620023+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', 'step.assigned', '2027-01-03 02:50:48.066991+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', 'step.unassigned', '2027-01-03 02:50:49.119231+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2d974-fd6e-7a2f-bb7d-0d0893090445', 'approval.started', '2027-01-03 02:50:52.635361+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2d974f78d1288c552703fab35cbb3","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2d974-fd6e-7a2f-bb7d-0d0893090445', 'step.assigned', '2027-01-03 02:50:53.117524+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2d974f78d1288c552703fab35cbb3","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2d975-1492-7f7d-a23b-8a877e6f2460', 'approval.started', '2027-01-03 02:50:58.519738+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2d975-1492-7f7d-a23b-8a877e6f2460', 'step.assigned', '2027-01-03 02:50:58.889637+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-cf8c-780a-8274-fe42dabe32e9', 'acme', '01a2d973-f464-7254-a66f-c888e3bc5cfa', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-03 02:50:40.875744+00', '2027-01-03 02:50:42.922647+00', 8, NULL, NULL, 1798944640.875744);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-e0d9-7e70-911b-daa5c63001a7', 'acme', '01a2d973-f464-7254-a66f-c888e3bc5cfa', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 02:50:45.290737+00', NULL, 19, NULL, NULL, 1798944664.89337);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-dbac-74f5-b098-32ef1b60766d', 'acme', '01a2d973-f4a4-75ef-9f12-745e163396a3', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 02:50:43.980729+00', NULL, 15, NULL, NULL, 1798944664.893432);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-fd6e-7a2f-bb7d-0d0893090445', 'acme', '01a2d973-f464-7254-a66f-c888e3bc5cfa', 'E', '01a2d974f78d1288c552703fab35cbb3', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 02:50:52.635361+00', NULL, 28, NULL, NULL, 1798944664.893449);
INSERT INTO workflow.workflow_instances VALUES ('01a2d975-1492-7f7d-a23b-8a877e6f2460', 'acme', '01a2d973-f4e2-70f2-beba-5912ac44b893', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-03 02:51:10.889637+00', false, false, '2027-01-03 02:50:58.519738+00', NULL, 30, NULL, NULL, 1798944664.893465);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', 'acme', '01a2d973-f544-7a84-94b4-61331c662b96', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-03 02:50:47.620023+00', NULL, 26, NULL, NULL, 1798944664.893534);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-d844-7c9b-83d4-ef2a9ca5112c', 'acme', '01a2d973-f464-7254-a66f-c888e3bc5cfa', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 02:50:43.10591+00', NULL, 10, NULL, NULL, 1798944664.893571);
INSERT INTO workflow.workflow_instances VALUES ('01a2d975-3396-7d1e-83d6-7bf33a829ae4', 'acme', '01a2d973-f464-7254-a66f-c888e3bc5cfa', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 02:51:06.503575+00', NULL, 0, '[{"id":"01a2d975-342d-7b64-9a57-50089913c8a7","at":"2027-01-03T02:51:06.667824Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]', 1798944666.503575, 1798944666.503575);
INSERT INTO workflow.workflow_instances VALUES ('01a2d975-34b2-7829-8e00-7d6fa11f1c0e', 'acme', '01a2d973-f464-7254-a66f-c888e3bc5cfa', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 02:51:06.789714+00', NULL, 0, NULL, 1798944666.789714, 1798944666.789714);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-6fc0-7ccb-9d3a-245f76875777', 'acme', '01a2d973-f4cc-7036-85ed-e5547412cdc4', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 02:50:16.361997+00', NULL, 4, NULL, NULL, 1798944664.893586);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-e441-7dcf-b30c-33867bf09a99', 'acme', '01a2d973-f4cc-7036-85ed-e5547412cdc4', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 02:50:46.165089+00', NULL, 23, NULL, NULL, 1798944664.893599);
INSERT INTO workflow.workflow_instances VALUES ('01a2d974-d9b9-7f94-89e6-c2f6651b0dc5', 'acme', '01a2d973-f526-7b99-ad49-fb1e6f4a8f50', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 02:50:43.461154+00', NULL, 12, NULL, NULL, 1798944664.893632);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-6fc0-7ccb-9d3a-245f76875777', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-6fc0-7ccb-9d3a-245f76875777', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d974-6fc0-7ccb-9d3a-245f76875777', 2, 101798944617917426);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-cf8c-780a-8274-fe42dabe32e9', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-cf8c-780a-8274-fe42dabe32e9', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-d844-7c9b-83d4-ef2a9ca5112c', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-d844-7c9b-83d4-ef2a9ca5112c', 1, 101798944643306983);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-d9b9-7f94-89e6-c2f6651b0dc5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-d9b9-7f94-89e6-c2f6651b0dc5', 1, 101798944643762919);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-dbac-74f5-b098-32ef1b60766d', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2d974-dbac-74f5-b098-32ef1b60766d', 1, 101798944644393585);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2d974-dbac-74f5-b098-32ef1b60766d', 1, 101798944644393585);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2d974-dbac-74f5-b098-32ef1b60766d', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-e0d9-7e70-911b-daa5c63001a7', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-e0d9-7e70-911b-daa5c63001a7', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2d974-e0d9-7e70-911b-daa5c63001a7', 1, 101798944645716366);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-e441-7dcf-b30c-33867bf09a99', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-e441-7dcf-b30c-33867bf09a99', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d974-e441-7dcf-b30c-33867bf09a99', 2, 101798944647291340);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d974-fd6e-7a2f-bb7d-0d0893090445', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d974-fd6e-7a2f-bb7d-0d0893090445', 1, 101798944653117524);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d975-1492-7f7d-a23b-8a877e6f2460', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d975-1492-7f7d-a23b-8a877e6f2460', 1, 1798944670889637);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d975-3396-7d1e-83d6-7bf33a829ae4', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d975-34b2-7829-8e00-7d6fa11f1c0e', NULL, NULL);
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
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f464-7254-a66f-c888e3bc5cfa', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f4a4-75ef-9f12-745e163396a3', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f4cc-7036-85ed-e5547412cdc4', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f4cc-7036-85ed-e5547412cdc4', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f4e2-70f2-beba-5912ac44b893', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f526-7b99-ad49-fb1e6f4a8f50', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d973-f544-7a84-94b4-61331c662b96', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-6fc0-7ccb-9d3a-245f76875777', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 02:50:16.91273+00', NULL, 'bob', '2027-01-03 02:50:17.50667+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T02:50:17.506670Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-6fc0-7ccb-9d3a-245f76875777', 2, 'Hr_Manager', 'PENDING', '2027-01-03 02:50:17.917426+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-cf8c-780a-8274-fe42dabe32e9', 1, 'Direct_Manager', 'REJECTED', '2027-01-03 02:50:41.950744+00', NULL, 'bob', '2027-01-03 02:50:42.540936+00', NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-d844-7c9b-83d4-ef2a9ca5112c', 1, 'Direct_Manager', 'PENDING', '2027-01-03 02:50:43.306983+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-d9b9-7f94-89e6-c2f6651b0dc5', 1, 'Direct_Manager', 'PENDING', '2027-01-03 02:50:43.762919+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"remind_at":"2027-02-02T02:50:43.762919Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-dbac-74f5-b098-32ef1b60766d', 1, 'Role', 'PENDING', '2027-01-03 02:50:44.393585+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T02:50:44.723811Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-e0d9-7e70-911b-daa5c63001a7', 1, 'Direct_Manager', 'PENDING', '2027-01-03 02:50:45.716366+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-e441-7dcf-b30c-33867bf09a99', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 02:50:46.484962+00', NULL, 'bob', '2027-01-03 02:50:47.29134+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T02:50:47.291340Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-e441-7dcf-b30c-33867bf09a99', 2, 'Hr_Manager', 'PENDING', '2027-01-03 02:50:47.29134+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-e9f3-7dd6-b878-e1f5e2f12f13', 1, 'Legal', 'PENDING', '2027-01-03 02:50:48.066991+00', NULL, NULL, NULL, NULL, '{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d974-fd6e-7a2f-bb7d-0d0893090445', 1, 'Direct_Manager', 'PENDING', '2027-01-03 02:50:53.117524+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d975-1492-7f7d-a23b-8a877e6f2460', 1, 'Direct_Manager', 'PENDING', '2027-01-03 02:50:58.889637+00', '2027-01-03 02:51:10.889637+00', NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d975-3396-7d1e-83d6-7bf33a829ae4', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d975-34b2-7829-8e00-7d6fa11f1c0e', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1798944659.30601, '01a2d975-1719-7812-b7f3-86bae9ea3c9a');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 1990, 3, 3, 3, 3, 3, 3, 3, 3);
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
