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
INSERT INTO public.ecluse_messages VALUES (1, '01a2d9e41a0422ce3b3e46ac8378049b', 'ticks', '242eaeed817ed97f53d2', NULL, 'schedule/ticks/yearly-2027-01-03T04:52:14Z', 'd3dbf8f6b629729a654617c31ea1d7ed', NULL, 'done', 'SUCCESS', NULL, '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798951934.473439, 1798951934.528651, NULL, NULL, NULL, NULL, '{"schedule":"yearly","scheduled_at":"2027-01-03T04:52:14Z"}', NULL, NULL, NULL, '["first","SUCCESS",1,0.000118,null,null,1798951934.528651]
', '{"wait":"tick","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (5, '01a2d9e41e8e36b432372d56ac900e94', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'blocked', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798951935.631214, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"its key","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (2, '01a2d9e41dc34b0c1e0b8a5ded77e7b1', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'done', 'SUCCESS', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.430285, 1798951935.527094, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000117,null,null,1798951935.455462]
["both","SUCCESS",1,0.000198,null,null,1798951935.473028]
["sign-off","SKIPPED",1,0.000043,null,null,1798951935.489818]
["work","SUCCESS",1,0.000113,null,null,1798951935.511178]
["last","SUCCESS",1,0.000104,null,null,1798951935.527094]
', '{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (6, '01a2d9e41e9809e6a0fdbb063f726a0d', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'driven', 'PENDING', 'pipeline/narrow/stopped-stage', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.640943, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000118,null,null,1798951935.665521]
', '{"wait":"stopped stage","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (3, '01a2d9e41e297715a20888ca58fca410', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'awaiting', 'AWAITING_APPROVAL', 'pipeline/jobs/approval', '1', 'sign-off', 1, 2.6050000087707303e-05, 0, 0, 0, NULL, NULL, 1798951935.530217, NULL, '01a2d9e4-1e45-79b1-8b1c-b9008a25317d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000111,null,null,1798951935.546093]
["both","SUCCESS",1,0.0002,null,null,1798951935.550944]
', '{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (7, '01a2d9e41eb44bd984d199243d8341d3', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'driven', 'PENDING', 'pipeline/narrow/room', '1', 'first', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.669368, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"room","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (9, '01a2d9e41ebb4c4c1021e58a8a4dcd73', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'done', 'CANCELLED', NULL, '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.677061, 1798951935.729526, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000038,null,null,1798951935.704478]
["both","SUCCESS",1,0.000069,null,null,1798951935.711515]
["sign-off","SKIPPED",1,7e-6,null,null,1798951935.717681]
["work","SUCCESS",1,0.000043,null,null,1798951935.72452]
', '{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (10, '01a2d9e41f697dc2bb6c1ac32b8f44ca', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'driven', 'PENDING', 'pipeline/jobs/branch', '1', 'both', 0, 0.00015996000001905486, 0, 0, 0, NULL, 1798951947.87011, 1798951935.849778, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"quick":["\"before\"",{},[]]}', '["first","SUCCESS",1,0.000104,null,null,1798951935.864953]
', '{"wait":"branch","ran":["before"]}');
INSERT INTO public.ecluse_messages VALUES (8, '01a2d9e41ebb4c4c1021e58a8a4dcd72', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'driven', 'PENDING', 'pipeline/jobs/woken', '1', 'last', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.676994, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.00013,null,null,1798951935.704478]
["both","SUCCESS",1,0.000162,null,null,1798951935.711515]
["sign-off","SKIPPED",1,0.000035,null,null,1798951935.717681]
["work","SUCCESS",1,0.000088,null,null,1798951935.72452]
', '{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (13, '01a2d9e41fe5243fad3c43eb3b7cb135', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'driven', 'PENDING', 'pipeline/jobs/slot', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.974002, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000113,null,null,1798951935.988525]
["both","SUCCESS",1,0.000161,null,null,1798951935.993364]
["sign-off","SKIPPED",1,0.000027,null,null,1798951935.999872]
', '{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (11, '01a2d9e41f871ea3bff5ab219c3a2645', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'driven', 'PENDING', 'pipeline/jobs/retry', '1', 'work', 1, 0.0015690100008214358, 0, 0, 0, NULL, 1798951947.914485, 1798951935.87965, NULL, NULL, NULL, 'ConnectionError', '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000106,null,null,1798951935.891663]
["both","SUCCESS",1,0.00016,null,null,1798951935.896974]
["sign-off","SKIPPED",1,0.000033,null,null,1798951935.906143]
', '{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (12, '01a2d9e41fb742c785ea493bc39c2617', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'driven', 'PENDING', 'pipeline/jobs/dead-worker', '1', 'work', 0, 0, 0, 0, 0, NULL, NULL, 1798951935.927961, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000105,null,null,1798951935.939456]
["both","SUCCESS",1,0.000174,null,null,1798951935.944615]
["sign-off","SKIPPED",1,0.000039,null,null,1798951935.952093]
', '{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO public.ecluse_messages VALUES (14, '01a2d9e4202a7ec471b1f4ba0bb7e23c', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'ready', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798951936.043311, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"dispatcher","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (15, '01a2d9e4202e7c398c87b8223e4a247f', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'new', 'PENDING', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 1798951936.046497, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '', '{"wait":"caller''s transaction","ran":[]}');
INSERT INTO public.ecluse_messages VALUES (4, '01a2d9e41e5c03cb065ce1aebf966610', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'dead', 'FAILURE', NULL, '1', 'work', 1, 0.00010058000043500215, 0, 0, 0, NULL, NULL, 1798951935.580742, 1798951935.615003, NULL, 'work', 'PermanentError', '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/attempt.py\", line 107, in run\n    outcomes = await work(calls)\n               ^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/attempt.py\", line 124, in _single\n    self._passed(await handler.finish(returned) if handler.is_async else returned, call)\n                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/handler.py\", line 79, in finish\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.exceptions.PermanentError: no such article\n"}', NULL, NULL, NULL, NULL, '["first","SUCCESS",1,0.000101,null,null,1798951935.595154]
["both","SUCCESS",1,0.000296,null,null,1798951935.599039]
["sign-off","SKIPPED",1,0.000035,null,null,1798951935.605642]
', '{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":2,"ended":{},"ended_by_period":{},"workflows":2,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","last"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00011769999946409371}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00011769999946409371},"mean_seconds":0.00011769999946409371,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[{"stage":"first","worker":"87a043d723d7","since":1798951935.694892,"until":1798951938.196339,"for_slot":false}]}');
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":["yearly"]}', '{"submitted":1,"ended":{"SUCCESS":{"count":1,"seconds":0.05521202087402344}},"ended_by_period":{"119930128":1},"workflows":0,"part_filled_at":0.0,"paused":[],"plans":{"1":{"stages":["first"],"approvals":[]}},"stages":{"":{"held":{},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00011782999899878632}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00011782999899878632},"mean_seconds":0.00011782999899878632,"buckets":{"-52":1},"next_call_at":0.0,"unattended_since":null}},"claims":{},"waiters":[]}');
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"batch_size":null,"aliases":[],"enabled":true}}],"schedules":[]}', '{"submitted":11,"ended":{"SUCCESS":{"count":1,"seconds":0.09680891036987305},"FAILURE":{"count":1,"seconds":0.034261226654052734},"CANCELLED":{"count":1,"seconds":0.052464962005615234}},"ended_by_period":{"119930129":3},"workflows":6,"part_filled_at":0.0,"paused":["last"],"plans":{"1":{"stages":["first","both","sign-off","work","last"],"approvals":["sign-off"]}},"stages":{"":{"held":{"blocked":1,"ready":1},"causes":{},"steps":{},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":0,"seconds":0.0},"mean_seconds":null,"buckets":{},"next_call_at":0.0,"unattended_since":null},"first":{"held":{},"causes":{},"steps":{"SUCCESS":{"count":9,"seconds":0.0009260599981644191}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0009260599981644191},"mean_seconds":0.00010289555535160212,"buckets":{"-52":3,"-53":5,"-59":1},"next_call_at":0.0,"unattended_since":null},"both":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":8,"seconds":0.0014207900003384566}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":9,"seconds":0.0015807500003575115},"mean_seconds":0.00017563888892861237,"buckets":{"-49":2,"-47":1,"-50":5,"-55":1},"next_call_at":0.0,"unattended_since":null},"sign-off":{"held":{"awaiting":1},"causes":{},"steps":{"SKIPPED":{"count":7,"seconds":0.00021967000247968826}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":8,"seconds":0.00024572000256739557},"mean_seconds":0.000030715000320924446,"buckets":{"-58":1,"-61":2,"-59":4,"-68":1},"next_call_at":0.0,"unattended_since":null},"work":{"held":{"dead":1,"driven":3},"causes":{"PermanentError":1},"steps":{"SUCCESS":{"count":3,"seconds":0.00024383999880228657},"FAILURE":{"count":1,"seconds":0.00010058000043500215}},"retries":1,"dead_letters":1,"abandoned":0,"calls":{"count":5,"seconds":0.0019134300000587245},"mean_seconds":0.0003826860000117449,"buckets":{"-52":1,"-53":1,"-54":1,"-58":1,"-37":1},"next_call_at":0.0,"unattended_since":null},"last":{"held":{"driven":1},"causes":{},"steps":{"SUCCESS":{"count":1,"seconds":0.00010418999954708852}},"retries":0,"dead_letters":0,"abandoned":0,"calls":{"count":1,"seconds":0.00010418999954708852},"mean_seconds":0.00010418999954708852,"buckets":{"-53":1},"next_call_at":0.0,"unattended_since":null}},"claims":{"c37e585ce909162f":{"workflow_id":"pipeline/jobs/dead-worker","worker":"87a043d723d7","stage":"work","names":["work"],"next":"last","seqs":[12],"slots":1,"wanted":1,"batch_size":1,"expires_at":1798951938.952093,"in_workflow":1,"alone":false,"revoked":false}},"waiters":[{"stage":"work","worker":"87a043d723d7","since":1798951936.004066,"until":1798951938.505472,"for_slot":true}]}');
INSERT INTO public.ecluse_version VALUES ('0001');
INSERT INTO public.ecluse_workers VALUES ('87a043d723d7', '{"jobs":["first","both","sign-off","work","last"],"narrow":["first","last"],"ticks":["first"]}', 1798951938.910969);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', '1', 1798951935.532781, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', '1', 1798951935.642965, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/narrow/room', 'narrow', 'room', '1', 1798951935.671791, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', '1', 1798951935.684292, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', '1', 1798951935.852942, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', '1', 1798951935.881825, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', '1', 1798951935.929367, 0, 0);
INSERT INTO public.ecluse_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', '1', 1798951935.97591, 0, 0);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-03 04:52:11.365726+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d9e4-0dec-7b38-be7a-9db6bf0d5ce8', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-03 04:52:11.37302+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d9e4-0def-7a75-a83f-a1d9118f221f', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-03 04:52:11.375941+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d9e4-0df2-7ac5-acaf-7267deca00fa', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-03 04:52:11.378966+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d9e4-0df5-7416-831d-876bf88153f8', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-03 04:52:11.381517+00', NULL);
INSERT INTO workflow.workflow_definitions VALUES ('01a2d9e4-0df7-7b57-8555-248042d4d686', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-03 04:52:11.383958+00', NULL);
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2d9e4-1cea-7984-89d3-f1ef66397a4c', NULL, NULL);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2d9e4-1461-7153-9589-825d07e12eab', 'approval.started', '2027-01-03 04:52:13.022119+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2d9e4-1461-7153-9589-825d07e12eab', 'step.assigned', '2027-01-03 04:52:13.09967+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2d9e4-1461-7153-9589-825d07e12eab', 'step.approved', '2027-01-03 04:52:13.137254+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"01a2d9e4-14d1-765d-a176-550cbac46da5","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2d9e4-1461-7153-9589-825d07e12eab', 'step.assigned', '2027-01-03 04:52:13.162882+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', 'approval.started', '2027-01-03 04:52:14.43825+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', 'step.assigned', '2027-01-03 04:52:14.469053+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', 'step.rejected', '2027-01-03 04:52:14.511215+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d9e4-1a2f-7857-99e3-1119774c264e","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', 'approval.closed', '2027-01-03 04:52:14.531948+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"bob rejected step 1 (Direct_Manager)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2d9e4-1a4d-762f-bf4c-c9821c492490', 'approval.started', '2027-01-03 04:52:14.54104+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2d9e4-1a4d-762f-bf4c-c9821c492490', 'step.assigned', '2027-01-03 04:52:14.560312+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2d9e4-1a65-717d-83c7-53c02deaf40f', 'approval.started', '2027-01-03 04:52:14.564791+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2d9e4-1a65-717d-83c7-53c02deaf40f', 'step.assigned', '2027-01-03 04:52:14.602306+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 'approval.started', '2027-01-03 04:52:14.609888+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 'step.assigned', '2027-01-03 04:52:14.660655+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["b1","b2","b3"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 'step.voted', '2027-01-03 04:52:14.677906+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d9e4-1ad6-7274-827a-c01572aaa88b","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 'approval.started', '2027-01-03 04:52:14.693581+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 'step.assigned', '2027-01-03 04:52:14.772554+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 'step.delegated', '2027-01-03 04:52:14.781541+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":"eve","assignees":[],"approved_by":[],"reason":null,"action_id":"01a2d9e4-1b3d-7bfe-8b3d-31c96511e37a","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 'step.assigned', '2027-01-03 04:52:14.791867+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["eve"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 'approval.started', '2027-01-03 04:52:14.796472+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 'step.assigned', '2027-01-03 04:52:14.982666+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 'step.approved', '2027-01-03 04:52:15.041332+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":["bob"],"reason":null,"action_id":"63afc739-fe49-4a94-a9f1-829f9c7eedd8","refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 'step.assigned', '2027-01-03 04:52:15.041332+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"on_behalf_of":null,"to":null,"assignees":["hana"],"approved_by":["bob"],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2d9e4-1c55-7bc4-8484-4e99fefeb534', 'approval.started', '2027-01-03 04:52:15.061508+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2d9e4-1c55-7bc4-8484-4e99fefeb534', 'step.assigned', '2027-01-03 04:52:15.191622+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["lea"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2d9e4-1c55-7bc4-8484-4e99fefeb534', 'step.unassigned', '2027-01-03 04:52:15.405113+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":"nobody is eligible: role LEGAL (lea is inactive)","action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2d9e4-1e45-79b1-8b1c-b9008a25317d', 'approval.started', '2027-01-03 04:52:15.557326+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2d9e41e297715a20888ca58fca410","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2d9e4-1e45-79b1-8b1c-b9008a25317d', 'step.assigned', '2027-01-03 04:52:15.614598+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2d9e41e297715a20888ca58fca410","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2d9e4-1ef9-7b48-84b9-1b9f4e46175b', 'approval.started', '2027-01-03 04:52:15.737311+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","step":null,"on_behalf_of":null,"to":null,"assignees":[],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2d9e4-1ef9-7b48-84b9-1b9f4e46175b', 'step.assigned', '2027-01-03 04:52:15.826697+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"on_behalf_of":null,"to":null,"assignees":["bob"],"approved_by":[],"reason":null,"action_id":null,"refusal":null}');
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1461-7153-9589-825d07e12eab', 'acme', '01a2d9e4-0def-7a75-a83f-a1d9118f221f', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 04:52:13.022119+00', NULL, 4, NULL, NULL, 1798951933.022119);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', 'acme', '01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-03 04:52:14.43825+00', '2027-01-03 04:52:14.531948+00', 4, NULL, NULL, 1798951934.43825);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1a4d-762f-bf4c-c9821c492490', 'acme', '01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 04:52:14.54104+00', NULL, 2, NULL, NULL, 1798951934.54104);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1a65-717d-83c7-53c02deaf40f', 'acme', '01a2d9e4-0df5-7416-831d-876bf88153f8', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 04:52:14.564791+00', NULL, 2, NULL, NULL, 1798951934.564791);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 'acme', '01a2d9e4-0dec-7b38-be7a-9db6bf0d5ce8', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 04:52:14.609888+00', NULL, 3, NULL, NULL, 1798951934.609888);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 'acme', '01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 04:52:14.693581+00', NULL, 4, NULL, NULL, 1798951934.693581);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 'acme', '01a2d9e4-0def-7a75-a83f-a1d9118f221f', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-03 04:52:14.796472+00', NULL, 4, NULL, NULL, 1798951934.796472);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1c55-7bc4-8484-4e99fefeb534', 'acme', '01a2d9e4-0df7-7b57-8555-248042d4d686', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-03 04:52:15.061508+00', NULL, 3, NULL, NULL, 1798951935.061508);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1e45-79b1-8b1c-b9008a25317d', 'acme', '01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'E', '01a2d9e41e297715a20888ca58fca410', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-03 04:52:15.557326+00', NULL, 2, NULL, NULL, 1798951935.557326);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-1ef9-7b48-84b9-1b9f4e46175b', 'acme', '01a2d9e4-0df2-7ac5-acaf-7267deca00fa', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-03 04:52:27.826697+00', false, false, '2027-01-03 04:52:15.737311+00', NULL, 2, NULL, NULL, 1798951935.737311);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-2030-76b2-9098-9914e385507c', 'acme', '01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 04:52:16.04806+00', NULL, 0, '[{"id":"01a2d9e4-2032-7e3f-b069-294f899052b4","at":"2027-01-03T04:52:16.050566Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null}]', 1798951938.050566, 1798951936.04806);
INSERT INTO workflow.workflow_instances VALUES ('01a2d9e4-203c-700e-b115-7ffe96ef2e68', 'acme', '01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-03 04:52:16.059349+00', NULL, 0, NULL, 1798951936.059349, 1798951936.059349);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1461-7153-9589-825d07e12eab', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1461-7153-9589-825d07e12eab', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d9e4-1461-7153-9589-825d07e12eab', 2, 101798951933162882);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1a4d-762f-bf4c-c9821c492490', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1a4d-762f-bf4c-c9821c492490', 1, 101798951934560312);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1a65-717d-83c7-53c02deaf40f', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1a65-717d-83c7-53c02deaf40f', 1, 101798951934602306);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 1, 101798951934660655);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 1, 101798951934660655);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2d9e4-1a93-723c-a11f-e7d09641b2d5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 1, 101798951934772554);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 2, 101798951935041332);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1c55-7bc4-8484-4e99fefeb534', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2d9e4-1c55-7bc4-8484-4e99fefeb534', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1e45-79b1-8b1c-b9008a25317d', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1e45-79b1-8b1c-b9008a25317d', 1, 101798951935614598);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-1ef9-7b48-84b9-1b9f4e46175b', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2d9e4-1ef9-7b48-84b9-1b9f4e46175b', 1, 1798951947826697);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-2030-76b2-9098-9914e385507c', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2d9e4-203c-700e-b115-7ffe96ef2e68', NULL, NULL);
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
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0de4-7ca7-a6fc-02613eebb9cb', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0dec-7b38-be7a-9db6bf0d5ce8', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0def-7a75-a83f-a1d9118f221f', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0def-7a75-a83f-a1d9118f221f', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0df2-7ac5-acaf-7267deca00fa', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0df5-7416-831d-876bf88153f8', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2d9e4-0df7-7b57-8555-248042d4d686', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1461-7153-9589-825d07e12eab', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 04:52:13.09967+00', NULL, 'bob', '2027-01-03 04:52:13.137254+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T04:52:13.137254Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1461-7153-9589-825d07e12eab', 2, 'Hr_Manager', 'PENDING', '2027-01-03 04:52:13.162882+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-19e6-7c3b-b2ea-5bf58ddd88a9', 1, 'Direct_Manager', 'REJECTED', '2027-01-03 04:52:14.469053+00', NULL, 'bob', '2027-01-03 04:52:14.511215+00', NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1a4d-762f-bf4c-c9821c492490', 1, 'Direct_Manager', 'PENDING', '2027-01-03 04:52:14.560312+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1a65-717d-83c7-53c02deaf40f', 1, 'Direct_Manager', 'PENDING', '2027-01-03 04:52:14.602306+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"remind_at":"2027-02-02T04:52:14.602306Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1a93-723c-a11f-e7d09641b2d5', 1, 'Role', 'PENDING', '2027-01-03 04:52:14.660655+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-03T04:52:14.677906Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1ae6-7447-9b14-2fd2b87390af', 1, 'Direct_Manager', 'PENDING', '2027-01-03 04:52:14.772554+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"delegations":{"bob":"eve"},"delegated_whole":true}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 1, 'Direct_Manager', 'APPROVED', '2027-01-03 04:52:14.982666+00', NULL, 'bob', '2027-01-03 04:52:15.041332+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-03T04:52:15.041332Z"}]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1b4d-7113-9f88-aa6ffe6fef45', 2, 'Hr_Manager', 'PENDING', '2027-01-03 04:52:15.041332+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1c55-7bc4-8484-4e99fefeb534', 1, 'Legal', 'PENDING', '2027-01-03 04:52:15.191622+00', NULL, NULL, NULL, NULL, '{"reason":"nobody is eligible: role LEGAL (lea is inactive)","awaited":["lea"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1e45-79b1-8b1c-b9008a25317d', 1, 'Direct_Manager', 'PENDING', '2027-01-03 04:52:15.614598+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-1ef9-7b48-84b9-1b9f4e46175b', 1, 'Direct_Manager', 'PENDING', '2027-01-03 04:52:15.826697+00', '2027-01-03 04:52:27.826697+00', NULL, NULL, NULL, '{"assignees":["bob"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-2030-76b2-9098-9914e385507c', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2d9e4-203c-700e-b115-7ffe96ef2e68', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1798951935.905246, '01a2d9e4-1f9e-7008-b001-60459bd05a17');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 139, 3, 3, 3, 3, 3, 3, 3, 3);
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
