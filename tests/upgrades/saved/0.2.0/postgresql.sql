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
CREATE TABLE public.ecluse_arrivals (
    pipeline text NOT NULL,
    first_seq bigint NOT NULL,
    priority integer NOT NULL,
    fairness_key text NOT NULL,
    ready integer NOT NULL,
    blocked integer NOT NULL,
    delayed integer NOT NULL,
    ordering_keys text
);
CREATE TABLE public.ecluse_attempts (
    seq bigint NOT NULL,
    version integer NOT NULL,
    stage text NOT NULL,
    number integer NOT NULL,
    status text NOT NULL,
    started_at double precision NOT NULL,
    seconds double precision NOT NULL,
    recorded_at double precision NOT NULL,
    failure text,
    worker text,
    workflow_id text,
    step text,
    step_seconds double precision
);
CREATE TABLE public.ecluse_claims (
    pipeline text NOT NULL,
    stage text NOT NULL,
    worker text NOT NULL,
    aliases text NOT NULL,
    slots integer NOT NULL,
    messages integer NOT NULL,
    running integer NOT NULL,
    workflows integer NOT NULL,
    expires_at double precision NOT NULL,
    stale boolean NOT NULL
);
CREATE TABLE public.ecluse_counters (
    pipeline text NOT NULL,
    stage text NOT NULL,
    kind text NOT NULL,
    label text NOT NULL,
    count bigint NOT NULL,
    seconds double precision NOT NULL
);
CREATE TABLE public.ecluse_failure_notices (
    seq bigint NOT NULL,
    version integer NOT NULL,
    pipeline text NOT NULL,
    letter text NOT NULL,
    payload text NOT NULL,
    metadata text NOT NULL,
    attempts integer NOT NULL,
    due_at double precision NOT NULL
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
CREATE TABLE public.ecluse_items (
    map text NOT NULL,
    chunk integer NOT NULL,
    json text NOT NULL
);
CREATE TABLE public.ecluse_key_starts (
    pipeline text NOT NULL,
    stage text NOT NULL,
    fairness_key text NOT NULL,
    next_call_at double precision NOT NULL
);
CREATE TABLE public.ecluse_lanes (
    pipeline text NOT NULL,
    stage text NOT NULL,
    rank integer NOT NULL,
    fairness_key text NOT NULL,
    ready bigint NOT NULL,
    waiting bigint NOT NULL,
    turn double precision NOT NULL
);
CREATE TABLE public.ecluse_maps (
    id text NOT NULL,
    parent bigint NOT NULL,
    stage text NOT NULL,
    size integer NOT NULL,
    released integer NOT NULL,
    open integer NOT NULL,
    undoing boolean NOT NULL,
    expired boolean DEFAULT false NOT NULL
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
    status text DEFAULT 'PENDING'::text NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    submitted_at double precision NOT NULL,
    finished_at double precision,
    approval_id text,
    closed boolean DEFAULT false NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    fairness_key text DEFAULT ''::text NOT NULL,
    delay double precision,
    trace text,
    map text,
    item integer,
    restarted_at double precision
);
CREATE SEQUENCE public.ecluse_messages_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ecluse_messages_seq_seq OWNED BY public.ecluse_messages.seq;
CREATE TABLE public.ecluse_named_workflows (
    id text NOT NULL,
    pipeline text NOT NULL,
    execution_id text NOT NULL,
    ended boolean NOT NULL
);
CREATE TABLE public.ecluse_pipelines (
    name text NOT NULL,
    running boolean NOT NULL,
    definition text NOT NULL,
    room bigint DEFAULT '0'::bigint NOT NULL
)
WITH (fillfactor='10', toast_tuple_target='8160');
CREATE TABLE public.ecluse_plans (
    id text NOT NULL,
    stages text NOT NULL
);
CREATE TABLE public.ecluse_queue (
    seq bigint NOT NULL,
    pipeline text NOT NULL,
    ordering_key text,
    priority integer DEFAULT 0 NOT NULL,
    fairness_key text DEFAULT ''::text NOT NULL,
    stage text DEFAULT ''::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    seconds double precision DEFAULT '0'::double precision NOT NULL,
    failed_steps integer DEFAULT 0 NOT NULL,
    state text NOT NULL,
    plan text,
    kind text DEFAULT ''::text NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    worker text,
    workflow_id text,
    due_at double precision,
    size integer NOT NULL,
    deaths integer DEFAULT 0 NOT NULL,
    began boolean DEFAULT false NOT NULL,
    error_type text,
    signal_key text,
    undoing text
);
CREATE TABLE public.ecluse_retired_workflows (
    id text NOT NULL
);
CREATE TABLE public.ecluse_secret_fields (
    pipeline text NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.ecluse_sessions (
    hash text NOT NULL,
    kind text NOT NULL,
    scopes text NOT NULL,
    key_hash text,
    tenant text,
    actor text,
    expires_at double precision NOT NULL
);
CREATE TABLE public.ecluse_sign_in_codes (
    tenant text NOT NULL,
    person text NOT NULL,
    slot integer NOT NULL,
    browser_hash text NOT NULL,
    code_hash text,
    tries integer NOT NULL,
    asked_at double precision NOT NULL,
    send_at double precision
);
CREATE TABLE public.ecluse_signals (
    pipeline text NOT NULL,
    key text NOT NULL,
    stage text NOT NULL,
    digest text NOT NULL,
    json text NOT NULL,
    sent_at double precision NOT NULL,
    used_at double precision
);
CREATE TABLE public.ecluse_stages (
    pipeline text NOT NULL,
    name text NOT NULL,
    paused boolean NOT NULL,
    next_call_at double precision NOT NULL,
    mean_seconds double precision,
    recent_calls text NOT NULL,
    ready_from bigint NOT NULL,
    paused_until double precision NOT NULL,
    gathering_since double precision,
    turn double precision NOT NULL,
    ready_in_lanes bigint NOT NULL,
    waiting_in_lanes bigint NOT NULL,
    ready bigint NOT NULL,
    claimed bigint NOT NULL,
    retrying bigint NOT NULL,
    delayed bigint NOT NULL,
    blocked bigint NOT NULL,
    awaiting bigint NOT NULL,
    sleeping bigint NOT NULL,
    listening bigint NOT NULL,
    splitting bigint NOT NULL,
    joining bigint NOT NULL,
    dead bigint NOT NULL
);
CREATE TABLE public.ecluse_values (
    seq bigint NOT NULL,
    name text NOT NULL,
    json text NOT NULL
);
ALTER TABLE ONLY public.ecluse_values ALTER COLUMN json SET COMPRESSION lz4;
CREATE TABLE public.ecluse_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ecluse_workers (
    id text NOT NULL,
    serves text NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE workflow.workflow_absences (
    tenant_id text NOT NULL,
    person text NOT NULL,
    id text NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    stand_in text
);
CREATE TABLE workflow.workflow_calendars (
    tenant_id text NOT NULL,
    name text NOT NULL,
    calendar text NOT NULL
);
CREATE TABLE workflow.workflow_changes (
    tenant_id text NOT NULL,
    id bigint NOT NULL,
    type text NOT NULL,
    at double precision NOT NULL,
    actor text,
    api_key text,
    target text,
    details text NOT NULL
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
    retired_at timestamp with time zone,
    subject_can_read boolean DEFAULT false NOT NULL
);
CREATE TABLE workflow.workflow_departments (
    tenant_id text NOT NULL,
    id text NOT NULL,
    profile text NOT NULL
);
CREATE TABLE workflow.workflow_digests (
    tenant_id text NOT NULL,
    person text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    try_at timestamp with time zone NOT NULL
);
CREATE TABLE workflow.workflow_directories (
    tenant_id text NOT NULL,
    revision text NOT NULL,
    calendar text,
    review_at double precision,
    erasing boolean DEFAULT false NOT NULL
);
CREATE TABLE workflow.workflow_endings (
    approval_id text NOT NULL
);
CREATE TABLE workflow.workflow_erased_people (
    tenant_id text NOT NULL,
    id text NOT NULL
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
    checked_at double precision NOT NULL,
    redacted_at timestamp with time zone,
    redacted_digest text,
    revision integer DEFAULT 1 NOT NULL,
    revisions text,
    links text,
    replaces text,
    revoked_at timestamp with time zone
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
CREATE TABLE workflow.workflow_tallies (
    tenant_id text NOT NULL,
    span text NOT NULL,
    circuit text NOT NULL,
    step text NOT NULL,
    approver text NOT NULL,
    outcome text NOT NULL,
    count bigint NOT NULL,
    seconds double precision NOT NULL
);
CREATE TABLE workflow.workflow_terms (
    tenant_id text NOT NULL,
    term text NOT NULL,
    instance_id text NOT NULL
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
    within_2592000 bigint DEFAULT '0'::bigint NOT NULL,
    dropped_emails bigint DEFAULT '0'::bigint NOT NULL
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
INSERT INTO public.ecluse_arrivals VALUES ('jobs', 18, 0, '', 1, 0, 0, NULL);
INSERT INTO public.ecluse_arrivals VALUES ('flows', 19, 0, '', 0, 0, 1, NULL);
INSERT INTO public.ecluse_arrivals VALUES ('jobs', 20, 0, '', 1, 0, 0, NULL);
INSERT INTO public.ecluse_attempts VALUES (1, 1, 'first', 1, 'SUCCESS', 1799065857.0385706, 9.915999908116646e-05, 1799065857.040041, NULL, '5b6d34489f3f', 'pipeline/ticks/17440400235e42ed68e0', 'SUCCESS', 9.915999908116646e-05);
INSERT INTO public.ecluse_attempts VALUES (2, 1, 'charge', 1, 'SUCCESS', 1799065857.7759128, 0.00010696000026655383, 1799065857.77714, NULL, '5b6d34489f3f', 'pipeline/flows/signal', 'SUCCESS', 0.00010696000026655383);
INSERT INTO public.ecluse_attempts VALUES (2, 2, 'items:split', 1, 'WAITING', 1799065857.7806313, 6.966999899304938e-05, 1799065857.781602, NULL, '5b6d34489f3f', 'pipeline/flows/signal', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (3, 1, 'items.paid', 1, 'WAITING', 1799065857.804526, 5.69200001336867e-05, 1799065857.807668, NULL, '5b6d34489f3f', 'pipeline/flows/signal~0445e07f', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (4, 1, 'charge', 1, 'SUCCESS', 1799065857.8402855, 0.00011477999942144379, 1799065857.842661, NULL, '5b6d34489f3f', 'pipeline/flows/undo', 'SUCCESS', 0.00011477999942144379);
INSERT INTO public.ecluse_attempts VALUES (4, 2, 'items:split', 1, 'WAITING', 1799065857.8494735, 9.946000136551447e-05, 1799065857.850408, NULL, '5b6d34489f3f', 'pipeline/flows/undo', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (5, 1, 'items.paid', 1, 'WAITING', 1799065857.8647687, 8.409000110987108e-05, 1799065857.866709, NULL, '5b6d34489f3f', 'pipeline/flows/undo~c8524348', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (4, 3, 'items:split', 0, 'CANCELLED', 1799065857.887083, 0, 1799065857.887083, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (5, 2, 'items.paid', 0, 'CANCELLED', 1799065857.887083, 0, 1799065857.887083, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (4, 4, 'items:split', 1, 'RESUMED', 1799065857.905176, 0, 1799065857.905176, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (4, 5, 'charge:undo', 1, 'POSTPONED', 1799065857.9222317, 0.00012310000056459103, 1799065857.923389, NULL, '5b6d34489f3f', 'pipeline/flows/undo', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (6, 1, 'first', 1, 'SUCCESS', 1799065857.9610243, 0.00010471999848959967, 1799065857.963123, NULL, '5b6d34489f3f', 'pipeline/jobs/finished', 'SUCCESS', 0.00010471999848959967);
INSERT INTO public.ecluse_attempts VALUES (6, 2, 'both', 1, 'SUCCESS', 1799065857.9664671, 0.00012441000035323668, 1799065857.967422, NULL, '5b6d34489f3f', 'pipeline/jobs/finished', 'SUCCESS', 0.00012441000035323668);
INSERT INTO public.ecluse_attempts VALUES (6, 3, 'sign-off', 1, 'SKIPPED', 1799065857.9699543, 3.091000144195277e-05, 1799065857.970677, NULL, '5b6d34489f3f', 'pipeline/jobs/finished', 'SKIPPED', 3.091000144195277e-05);
INSERT INTO public.ecluse_attempts VALUES (6, 4, 'work', 1, 'SUCCESS', 1799065857.9737508, 8.413000068685506e-05, 1799065857.974565, NULL, '5b6d34489f3f', 'pipeline/jobs/finished', 'SUCCESS', 8.413000068685506e-05);
INSERT INTO public.ecluse_attempts VALUES (6, 5, 'last', 1, 'SUCCESS', 1799065857.9773972, 6.785000005038455e-05, 1799065857.978227, NULL, '5b6d34489f3f', 'pipeline/jobs/finished', 'SUCCESS', 6.785000005038455e-05);
INSERT INTO public.ecluse_attempts VALUES (7, 1, 'first', 1, 'SUCCESS', 1799065857.997393, 0.00013328999921213835, 1799065857.998522, NULL, '5b6d34489f3f', 'pipeline/jobs/approval', 'SUCCESS', 0.00013328999921213835);
INSERT INTO public.ecluse_attempts VALUES (7, 2, 'both', 1, 'SUCCESS', 1799065858.0016809, 0.00013330000001587905, 1799065858.002715, NULL, '5b6d34489f3f', 'pipeline/jobs/approval', 'SUCCESS', 0.00013330000001587905);
INSERT INTO public.ecluse_attempts VALUES (7, 3, 'sign-off', 1, 'AWAITING_APPROVAL', 1799065858.0053084, 3.19499995384831e-05, 1799065858.009067, NULL, '5b6d34489f3f', 'pipeline/jobs/approval', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (8, 1, 'first', 1, 'SUCCESS', 1799065858.0522578, 9.059000149136409e-05, 1799065858.053268, NULL, '5b6d34489f3f', 'pipeline/jobs/dead-letter', 'SUCCESS', 9.059000149136409e-05);
INSERT INTO public.ecluse_attempts VALUES (8, 2, 'both', 1, 'SUCCESS', 1799065858.0565333, 0.00015050000001792796, 1799065858.057469, NULL, '5b6d34489f3f', 'pipeline/jobs/dead-letter', 'SUCCESS', 0.00015050000001792796);
INSERT INTO public.ecluse_attempts VALUES (8, 3, 'sign-off', 1, 'SKIPPED', 1799065858.0602193, 3.733999983523972e-05, 1799065858.061084, NULL, '5b6d34489f3f', 'pipeline/jobs/dead-letter', 'SKIPPED', 3.733999983523972e-05);
INSERT INTO public.ecluse_attempts VALUES (8, 4, 'work', 1, 'FAILURE', 1799065858.067077, 7.717999869782943e-05, 1799065858.068147, '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.definition.exceptions.PermanentError: no such article\n"}', '5b6d34489f3f', 'pipeline/jobs/dead-letter', 'FAILURE', 7.717999869782943e-05);
INSERT INTO public.ecluse_attempts VALUES (10, 1, 'first', 1, 'SUCCESS', 1799065858.105593, 7.81700000516139e-05, 1799065858.106535, NULL, '5b6d34489f3f', 'pipeline/narrow/stopped-stage', 'SUCCESS', 7.81700000516139e-05);
INSERT INTO public.ecluse_attempts VALUES (12, 1, 'first', 1, 'SUCCESS', 1799065858.136879, 8.098000034806319e-05, 1799065858.138048, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SUCCESS', 8.098000034806319e-05);
INSERT INTO public.ecluse_attempts VALUES (13, 1, 'first', 1, 'SUCCESS', 1799065858.1369805, 3.532000118866563e-05, 1799065858.138048, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SUCCESS', 3.532000118866563e-05);
INSERT INTO public.ecluse_attempts VALUES (12, 2, 'both', 1, 'SUCCESS', 1799065858.1412654, 0.00013016000048082788, 1799065858.142272, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SUCCESS', 0.00013016000048082788);
INSERT INTO public.ecluse_attempts VALUES (13, 2, 'both', 1, 'SUCCESS', 1799065858.1414146, 7.525000000896398e-05, 1799065858.142272, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SUCCESS', 7.525000000896398e-05);
INSERT INTO public.ecluse_attempts VALUES (12, 3, 'sign-off', 1, 'SKIPPED', 1799065858.1452825, 3.47400000464404e-05, 1799065858.14609, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SKIPPED', 3.47400000464404e-05);
INSERT INTO public.ecluse_attempts VALUES (13, 3, 'sign-off', 1, 'SKIPPED', 1799065858.1453352, 9.870000212686136e-06, 1799065858.14609, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SKIPPED', 9.870000212686136e-06);
INSERT INTO public.ecluse_attempts VALUES (12, 4, 'work', 1, 'SUCCESS', 1799065858.1494334, 6.461999873863533e-05, 1799065858.150633, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SUCCESS', 6.461999873863533e-05);
INSERT INTO public.ecluse_attempts VALUES (13, 4, 'work', 1, 'SUCCESS', 1799065858.1495152, 3.1519999538431875e-05, 1799065858.150633, NULL, '5b6d34489f3f', 'pipeline/jobs/woken', 'SUCCESS', 3.1519999538431875e-05);
INSERT INTO public.ecluse_attempts VALUES (13, 5, 'last', 0, 'CANCELLED', 1799065858.176593, 0, 1799065858.176593, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (14, 1, 'first', 1, 'SUCCESS', 1799065858.2196817, 9.63200000114739e-05, 1799065858.220875, NULL, '5b6d34489f3f', 'pipeline/jobs/branch', 'SUCCESS', 9.63200000114739e-05);
INSERT INTO public.ecluse_attempts VALUES (14, 2, 'both', 1, 'POSTPONED', 1799065858.2242324, 0.00013734000094700605, 1799065858.225206, NULL, '5b6d34489f3f', 'pipeline/jobs/branch', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (15, 1, 'first', 1, 'SUCCESS', 1799065858.2703094, 8.225999954447616e-05, 1799065858.271427, NULL, '5b6d34489f3f', 'pipeline/jobs/retry', 'SUCCESS', 8.225999954447616e-05);
INSERT INTO public.ecluse_attempts VALUES (15, 2, 'both', 1, 'SUCCESS', 1799065858.2748232, 0.0001251500016223872, 1799065858.27583, NULL, '5b6d34489f3f', 'pipeline/jobs/retry', 'SUCCESS', 0.0001251500016223872);
INSERT INTO public.ecluse_attempts VALUES (15, 3, 'sign-off', 1, 'SKIPPED', 1799065858.278972, 4.1819999751169235e-05, 1799065858.279815, NULL, '5b6d34489f3f', 'pipeline/jobs/retry', 'SKIPPED', 4.1819999751169235e-05);
INSERT INTO public.ecluse_attempts VALUES (15, 4, 'work', 1, 'FAILURE', 1799065858.2841816, 7.478999941668008e-05, 1799065858.285251, '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', '5b6d34489f3f', 'pipeline/jobs/retry', NULL, NULL);
INSERT INTO public.ecluse_attempts VALUES (16, 1, 'first', 1, 'SUCCESS', 1799065858.3189275, 8.782000077189878e-05, 1799065858.320014, NULL, '5b6d34489f3f', 'pipeline/jobs/dead-worker', 'SUCCESS', 8.782000077189878e-05);
INSERT INTO public.ecluse_attempts VALUES (16, 2, 'both', 1, 'SUCCESS', 1799065858.323464, 0.00012770000103046186, 1799065858.324522, NULL, '5b6d34489f3f', 'pipeline/jobs/dead-worker', 'SUCCESS', 0.00012770000103046186);
INSERT INTO public.ecluse_attempts VALUES (16, 3, 'sign-off', 1, 'SKIPPED', 1799065858.3279755, 3.534999996190891e-05, 1799065858.328891, NULL, '5b6d34489f3f', 'pipeline/jobs/dead-worker', 'SKIPPED', 3.534999996190891e-05);
INSERT INTO public.ecluse_attempts VALUES (17, 1, 'first', 1, 'SUCCESS', 1799065858.3612525, 7.903000005171634e-05, 1799065858.362384, NULL, '5b6d34489f3f', 'pipeline/jobs/slot', 'SUCCESS', 7.903000005171634e-05);
INSERT INTO public.ecluse_attempts VALUES (17, 2, 'both', 1, 'SUCCESS', 1799065858.3659449, 0.00013079000018478837, 1799065858.366978, NULL, '5b6d34489f3f', 'pipeline/jobs/slot', 'SUCCESS', 0.00013079000018478837);
INSERT INTO public.ecluse_attempts VALUES (17, 3, 'sign-off', 1, 'SKIPPED', 1799065858.3715756, 3.485000161163043e-05, 1799065858.372872, NULL, '5b6d34489f3f', 'pipeline/jobs/slot', 'SKIPPED', 3.485000161163043e-05);
INSERT INTO public.ecluse_claims VALUES ('jobs', 'work', '5b6d34489f3f', '', 1, 2, 1, 0, 1799065861.372872, false);
INSERT INTO public.ecluse_counters VALUES ('ticks', '', 'submitted', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('ticks', 'first', 'steps', 'SUCCESS', 1, 9.915999908116646e-05);
INSERT INTO public.ecluse_counters VALUES ('ticks', '', 'ended', 'SUCCESS', 1, 0.05687403678894043);
INSERT INTO public.ecluse_counters VALUES ('ticks', 'first', 'calls', '', 1, 9.915999908116646e-05);
INSERT INTO public.ecluse_counters VALUES ('ticks', '', 'period', '119937723', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('flows', '', 'submitted', '', 2, 0);
INSERT INTO public.ecluse_counters VALUES ('flows', 'charge', 'steps', 'SUCCESS', 2, 0.00022173999968799762);
INSERT INTO public.ecluse_counters VALUES ('flows', 'charge', 'calls', '', 2, 0.00022173999968799762);
INSERT INTO public.ecluse_counters VALUES ('flows', 'items:split', 'calls', '', 2, 0.00016913000035856385);
INSERT INTO public.ecluse_counters VALUES ('flows', 'items.paid', 'calls', '', 2, 0.00014101000124355778);
INSERT INTO public.ecluse_counters VALUES ('flows', 'charge:undo', 'calls', '', 1, 0.00012310000056459103);
INSERT INTO public.ecluse_counters VALUES ('flows', '', 'kept_signals', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'last', 'steps', 'SUCCESS', 1, 6.785000005038455e-05);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'ended', 'SUCCESS', 1, 0.028361797332763672);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'last', 'calls', '', 1, 6.785000005038455e-05);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'steps', 'FAILURE', 1, 7.717999869782943e-05);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'ended', 'FAILURE', 1, 0.03416299819946289);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'dead_letters', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'causes', 'PermanentError', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('narrow', 'first', 'steps', 'SUCCESS', 1, 7.81700000516139e-05);
INSERT INTO public.ecluse_counters VALUES ('narrow', 'first', 'calls', '', 1, 7.81700000516139e-05);
INSERT INTO public.ecluse_counters VALUES ('narrow', '', 'submitted', '', 2, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'steps', 'SUCCESS', 3, 0.00018026999896392226);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'ended', 'CANCELLED', 1, 0.05041813850402832);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'period', '119937723', 3, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'retries', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'calls', '', 5, 0.00033223999707843177);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'submitted', '', 10, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'first', 'steps', 'SUCCESS', 9, 0.0007903300011093961);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'first', 'calls', '', 9, 0.0007903300011093961);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'both', 'steps', 'SUCCESS', 8, 0.000997260003714473);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'both', 'calls', '', 9, 0.001134600004661479);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'sign-off', 'steps', 'SKIPPED', 7, 0.0002248800028610276);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'sign-off', 'calls', '', 8, 0.0002568300023995107);
INSERT INTO public.ecluse_lanes VALUES ('flows', '', -5, 'acme', 0, 0, 1799065857.828577);
INSERT INTO public.ecluse_maps VALUES ('01a2e0ae6ed458c05d33def9b568ed57/2', 2, 'items:split', 1, 1, 1, false, false);
INSERT INTO public.ecluse_maps VALUES ('01a2e0ae6f220293c61597d08d05ff5d/2', 4, 'items:split', 1, 1, 0, true, false);
INSERT INTO public.ecluse_messages VALUES (1, '01a2e0ae6bcc0230fc039185dc6d4555', 'ticks', '17440400235e42ed68e0', NULL, 'schedule/ticks/yearly-2027-01-04T12:30:56Z', '4ae44051840bcff583d494f7813a2c66', NULL, 'SUCCESS', 0, 1799065856.983167, 1799065857.040041, NULL, true, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (2, '01a2e0ae6ed458c05d33def9b568ed57', 'flows', 'signal', 0, NULL, '0773fc0282f12db3fa089017626142a8', NULL, 'PENDING', 0, 1799065857.756552, NULL, NULL, false, 5, 'acme', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (3, '01a2e0ae6efb19e34457f4874994462b', 'flows', 'signal', NULL, NULL, NULL, NULL, 'PENDING', 0, 1799065857.756552, NULL, NULL, false, 5, 'acme', NULL, NULL, '01a2e0ae6ed458c05d33def9b568ed57/2', 0, NULL);
INSERT INTO public.ecluse_messages VALUES (4, '01a2e0ae6f220293c61597d08d05ff5d', 'flows', 'undo', 0, NULL, 'e29d0d5e2bf1db67bab2e1af41aab7ad', NULL, 'PENDING', 0, 1799065857.826876, NULL, NULL, false, 5, 'acme', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (5, '01a2e0ae6f3c1a9c67f5cf2058c67952', 'flows', 'undo', NULL, NULL, NULL, NULL, 'CANCELLED', 0, 1799065857.826876, 1799065857.887083, NULL, true, 5, 'acme', NULL, NULL, '01a2e0ae6f220293c61597d08d05ff5d/2', 0, NULL);
INSERT INTO public.ecluse_messages VALUES (6, '01a2e0ae6f9c2de5e30633e7f888dad6', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'SUCCESS', 0, 1799065857.949865, 1799065857.978227, NULL, true, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (7, '01a2e0ae6fbe223fe6c8c43887ce55e5', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'AWAITING_APPROVAL', 0, 1799065857.983074, NULL, '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (8, '01a2e0ae6ff05b5c7b004b1d4fbdacb1', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'FAILURE', 0, 1799065858.033984, 1799065858.068147, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (9, '01a2e0ae702727183c1a9d01a69a9fb3', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'PENDING', 0, 1799065858.088403, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (10, '01a2e0ae702e1b76374f3467ed71a8bd', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'PENDING', 0, 1799065858.096134, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (11, '01a2e0ae70487176b37c05d24ec062dc', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'PENDING', 0, 1799065858.120884, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (12, '01a2e0ae704d76fcc61f994d3d9dcc7b', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'PENDING', 0, 1799065858.126129, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (13, '01a2e0ae704d76fcc61f994d3d9dcc7c', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'CANCELLED', 0, 1799065858.126175, 1799065858.176593, NULL, true, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (14, '01a2e0ae70a04db275e917101b929462', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'PENDING', 0, 1799065858.208792, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (15, '01a2e0ae70d1026c5d1c81c491fe41f2', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'PENDING', 0, 1799065858.258338, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (16, '01a2e0ae71052428a5a7a28ea813851e', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'PENDING', 0, 1799065858.30959, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (17, '01a2e0ae711e00798543e38266903eb7', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'PENDING', 0, 1799065858.335044, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (18, '01a2e0ae715d062c27d25946aea7f4c4', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'PENDING', 0, 1799065858.4046, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (19, '01a2e0ae7167450d579d4250caf54718', 'flows', 'kept-signal', 0, NULL, 'c1346fe0cc16d1bdba125c9c9cc66ab3', NULL, 'PENDING', 0, 1799065858.407824, NULL, NULL, false, 0, '', 1, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (20, '01a2e0ae7169327626cb2fef6d7965de', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'PENDING', 0, 1799065858.410373, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/flows/signal', 'flows', 'signal', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/flows/undo', 'flows', 'undo', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', false);
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"first","kind":"stage","following":"both","each":null,"routes":{},"merge":null,"undo":null},{"name":"both","kind":"stage","following":"sign-off","each":null,"routes":{},"merge":null,"undo":null},{"name":"sign-off","kind":"approval","following":"work","each":null,"routes":{},"merge":null,"undo":null},{"name":"work","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}', 9999);
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"first","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}', 9999);
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"first","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":["yearly"],"timetables":{"yearly":{"cron":"@yearly","time_zone":"UTC"}},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}', 10000);
INSERT INTO public.ecluse_pipelines VALUES ('flows', true, '{"description":"","enabled":true,"stages":[{"name":"charge","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"charge:undo","kind":"undo","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"items:split","kind":"map","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"items.paid","kind":"wait","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items","takes_context":false},{"name":"items.pack","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items","takes_context":false},{"name":"items:merge","kind":"join","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"charge","kind":"stage","following":"items:split","each":null,"routes":{},"merge":null,"undo":"charge:undo"},{"name":"charge:undo","kind":"undo","following":null,"each":null,"routes":{},"merge":null,"undo":null},{"name":"items:split","kind":"map","following":null,"each":"items.paid","routes":{},"merge":"items:merge","undo":null},{"name":"items.paid","kind":"wait","following":"items.pack","each":null,"routes":{},"merge":null,"undo":null},{"name":"items.pack","kind":"stage","following":"items:merge","each":null,"routes":{},"merge":null,"undo":null},{"name":"items:merge","kind":"join","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}', 10000);
INSERT INTO public.ecluse_plans VALUES ('8182d41b099a', '{"stages":[{"name":"first","following":"both"},{"name":"both","following":"sign-off"},{"name":"sign-off","kind":"approval","following":"work"},{"name":"work","following":"last"},{"name":"last"}]}');
INSERT INTO public.ecluse_plans VALUES ('cfe5648b4846', '{"stages":[{"name":"first","following":"last"},{"name":"last"}]}');
INSERT INTO public.ecluse_plans VALUES ('be20ff808a57', '{"stages":[{"name":"first"}]}');
INSERT INTO public.ecluse_plans VALUES ('9bbcd32a514d', '{"stages":[{"name":"charge","following":"items:split","undo":"charge:undo"},{"name":"charge:undo","kind":"undo"},{"name":"items:split","kind":"map","each":"items.paid","merge":"items:merge"},{"name":"items.paid","kind":"wait","following":"items.pack"},{"name":"items.pack","following":"items:merge"},{"name":"items:merge","kind":"join"}]}');
INSERT INTO public.ecluse_queue VALUES (2, 'flows', NULL, 5, 'acme', 'items:split', 1, 6.966999899304938e-05, 0, 'joining', '9bbcd32a514d', 'map', 2, NULL, 'pipeline/flows/signal', NULL, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (3, 'flows', NULL, 5, 'acme', 'items.paid', 1, 5.69200001336867e-05, 0, 'listening', '9bbcd32a514d', 'wait', 1, NULL, 'pipeline/flows/signal~0445e07f', NULL, 1023, 0, false, NULL, 'signal', NULL);
INSERT INTO public.ecluse_queue VALUES (4, 'flows', NULL, 5, 'acme', 'charge:undo', 0, 0.00012310000056459103, 0, 'delayed', '9bbcd32a514d', 'undo', 5, NULL, 'pipeline/flows/undo', 1799065869.923389, 1023, 0, false, NULL, NULL, 'CANCELLED');
INSERT INTO public.ecluse_queue VALUES (7, 'jobs', NULL, 0, '', 'sign-off', 1, 3.19499995384831e-05, 0, 'awaiting', '8182d41b099a', 'approval', 3, NULL, 'pipeline/jobs/approval', NULL, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (8, 'jobs', 'k', 0, '', 'work', 1, 7.717999869782943e-05, 0, 'dead', '8182d41b099a', 'stage', 4, NULL, 'pipeline/jobs/dead-letter', NULL, 1023, 0, false, 'PermanentError', NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (9, 'jobs', 'k', 0, '', '', 0, 0, 0, 'blocked', NULL, '', 0, NULL, NULL, NULL, 27, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (10, 'narrow', NULL, 0, '', 'last', 0, 0, 0, 'ready', 'cfe5648b4846', 'stage', 1, NULL, 'pipeline/narrow/stopped-stage', NULL, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (11, 'narrow', NULL, 0, '', '', 0, 0, 0, 'ready', NULL, '', 0, NULL, NULL, NULL, 24, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (12, 'jobs', NULL, 0, '', 'last', 0, 0, 0, 'ready', '8182d41b099a', 'stage', 4, NULL, 'pipeline/jobs/woken', NULL, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (14, 'jobs', NULL, 0, '', 'both', 0, 0.00013734000094700605, 0, 'delayed', '8182d41b099a', 'stage', 2, NULL, 'pipeline/jobs/branch', 1799065870.225206, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (15, 'jobs', NULL, 0, '', 'work', 1, 7.478999941668008e-05, 0, 'retrying', '8182d41b099a', 'stage', 4, NULL, 'pipeline/jobs/retry', 1799065870.285251, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (16, 'jobs', NULL, 0, '', 'work', 0, 0, 0, 'claimed', '8182d41b099a', 'stage', 4, '5b6d34489f3f', 'pipeline/jobs/dead-worker', NULL, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (17, 'jobs', NULL, 0, '', 'work', 0, 0, 0, 'claimed', '8182d41b099a', 'stage', 4, '5b6d34489f3f', 'pipeline/jobs/slot', NULL, 1023, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (18, 'jobs', NULL, 0, '', '', 0, 0, 0, 'ready', NULL, '', 0, NULL, NULL, NULL, 30, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (19, 'flows', NULL, 0, '', '', 0, 0, 0, 'delayed', NULL, '', 0, NULL, NULL, 1799065859.407824, 31, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (20, 'jobs', NULL, 0, '', '', 0, 0, 0, 'ready', NULL, '', 0, NULL, NULL, NULL, 40, 0, false, NULL, NULL, NULL);
INSERT INTO public.ecluse_signals VALUES ('flows', 'kept signal', 'items.paid', '6d9695b0f6f0de8c737c15a199b16580', 'null', 1799065857.941521, NULL);
INSERT INTO public.ecluse_stages VALUES ('ticks', '', false, 0, NULL, '{}', 1, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('ticks', 'first', false, 0, 9.915999908116646e-05, '{"-53":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('jobs', '', false, 0, NULL, '{}', 17, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('narrow', '', false, 0, NULL, '{}', 11, 0, NULL, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('flows', '', false, 0, NULL, '{}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('flows', 'charge', false, 0, 0.00011086999984399881, '{"-53":1,"-52":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'first', false, 0, 8.781444456771067e-05, '{"-53":2,"-51":1,"-54":5,"-59":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'both', false, 0, 0.00012606666718460878, '{"-52":5,"-51":3,"-55":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'sign-off', false, 0, 3.210375029993884e-05, '{"-60":2,"-59":4,"-66":1,"-58":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('flows', 'items.paid', false, 0, 7.050500062177889e-05, '{"-56":1,"-54":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'work', false, 0, 6.644799941568635e-05, '{"-54":1,"-55":2,"-56":1,"-60":1}', 0, 0, NULL, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1);
INSERT INTO public.ecluse_stages VALUES ('flows', 'items:split', false, 0, 8.456500017928192e-05, '{"-55":1,"-53":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0);
INSERT INTO public.ecluse_stages VALUES ('flows', 'charge:undo', false, 0, 0.00012310000056459103, '{"-52":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'last', true, 0, 6.785000005038455e-05, '{"-55":1}', 0, 0, NULL, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('narrow', 'first', false, 0, 7.81700000516139e-05, '{"-54":1}', 0, 0, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_stages VALUES ('narrow', 'last', true, 0, NULL, '{}', 0, 0, NULL, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.ecluse_values VALUES (1, 'metadata', '{"schedule":"yearly","scheduled_at":"2027-01-04T12:30:56Z"}');
INSERT INTO public.ecluse_values VALUES (1, 'payload', '{"wait":"tick","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (2, 'payload', '{"wait":"signal","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (2, 'undo charge', '["charge",0,"{}","{}","{\"wait\":\"signal\",\"ran\":[]}","{\"wait\":\"signal\",\"ran\":[\"before\"]}"]');
INSERT INTO public.ecluse_values VALUES (3, 'payload', '{"wait":"signal","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (5, 'payload', '{"wait":"undo","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (4, 'cause', '["items:split",1,null]');
INSERT INTO public.ecluse_values VALUES (4, 'payload', '{"wait":"undo","ran":[]}');
INSERT INTO public.ecluse_values VALUES (4, 'received', '{"wait":"undo","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (4, 'undo charge', '{}');
INSERT INTO public.ecluse_values VALUES (4, 'restart', '["charge",0,"{}","{}","",""]');
INSERT INTO public.ecluse_values VALUES (6, 'payload', '{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (7, 'payload', '{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (8, 'payload', '{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (9, 'payload', '{"wait":"its key","ran":[]}');
INSERT INTO public.ecluse_values VALUES (10, 'payload', '{"wait":"stopped stage","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (11, 'payload', '{"wait":"room","ran":[]}');
INSERT INTO public.ecluse_values VALUES (12, 'payload', '{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (13, 'payload', '{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (14, 'payload', '{"wait":"branch","ran":["before"]}');
INSERT INTO public.ecluse_values VALUES (14, 'branches', '{"quick":["\"before\"",{},[]]}');
INSERT INTO public.ecluse_values VALUES (15, 'payload', '{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (16, 'payload', '{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (17, 'payload', '{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO public.ecluse_values VALUES (18, 'payload', '{"wait":"dispatcher","ran":[]}');
INSERT INTO public.ecluse_values VALUES (19, 'payload', '{"wait":"kept signal","ran":[]}');
INSERT INTO public.ecluse_values VALUES (20, 'payload', '{"wait":"caller''s transaction","ran":[]}');
INSERT INTO public.ecluse_version VALUES ('0005');
INSERT INTO public.ecluse_workers VALUES ('5b6d34489f3f', '{"jobs":{"stages":["first","both","sign-off","work","last"],"plan":["first","both","sign-off","work","last"]},"narrow":{"stages":["first","last"],"plan":["first","last"]},"ticks":{"stages":["first"],"plan":["first"]},"flows":{"stages":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"],"plan":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"]}}', 1799065861.371075);
INSERT INTO workflow.workflow_changes VALUES ('acme', 1, 'person.changed', 1799065853.987924, NULL, NULL, 'ana', '{"before":null,"after":{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 2, 'person.changed', 1799065853.988046, NULL, NULL, 'bob', '{"before":null,"after":{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 3, 'person.changed', 1799065853.988052, NULL, NULL, 'cleo', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 4, 'person.changed', 1799065853.988056, NULL, NULL, 'dan', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 5, 'person.changed', 1799065853.988061, NULL, NULL, 'eve', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 6, 'person.changed', 1799065853.988064, NULL, NULL, 'hana', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 7, 'person.changed', 1799065853.988068, NULL, NULL, 'root', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 8, 'person.changed', 1799065853.988072, NULL, NULL, 'b1', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 9, 'person.changed', 1799065853.988076, NULL, NULL, 'b2', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 10, 'person.changed', 1799065853.988079, NULL, NULL, 'b3', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 11, 'person.changed', 1799065853.988083, NULL, NULL, 'lea', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 12, 'circuit.published', 1799065853.994487, NULL, NULL, 'manager', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 13, 'circuit.published', 1799065853.99966, NULL, NULL, 'board', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 14, 'circuit.published', 1799065854.003571, NULL, NULL, 'two', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 15, 'circuit.published', 1799065854.007363, NULL, NULL, 'deadline', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 16, 'circuit.published', 1799065854.010998, NULL, NULL, 'reminder', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 17, 'circuit.published', 1799065854.01448, NULL, NULL, 'legal', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 18, 'person.changed', 1799065857.545345, NULL, NULL, 'lea', '{"before":{"active":true},"after":{"active":false}}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-04 12:30:53.991943+00', NULL, false);
INSERT INTO workflow.workflow_definitions VALUES ('01a2e0ae-602d-7af4-a80d-c2b7430dcb02', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-04 12:30:53.998601+00', NULL, false);
INSERT INTO workflow.workflow_definitions VALUES ('01a2e0ae-6031-7956-8f1a-63bd08119471', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-04 12:30:54.00237+00', NULL, false);
INSERT INTO workflow.workflow_definitions VALUES ('01a2e0ae-6035-794d-b366-bf9753756048', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-04 12:30:54.006387+00', NULL, false);
INSERT INTO workflow.workflow_definitions VALUES ('01a2e0ae-6039-70b1-9209-d15e865d3e4e', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-04 12:30:54.009845+00', NULL, false);
INSERT INTO workflow.workflow_definitions VALUES ('01a2e0ae-603c-7c08-9c5d-6caaf41d73e9', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-04 12:30:54.01356+00', NULL, false);
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2e0ae-6e03-7b67-acf9-69bf5238ca36', NULL, NULL, false);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2e0ae-657f-77e0-9473-6ac18a398208', 'approval.started', '2027-01-04 12:30:55.359321+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2e0ae-657f-77e0-9473-6ac18a398208', 'step.assigned', '2027-01-04 12:30:55.448588+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2e0ae-657f-77e0-9473-6ac18a398208', 'step.approved', '2027-01-04 12:30:55.489333+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.040745,"action_id":"01a2e0ae-6601-77d4-83b8-8b3d9fe0bfc4"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2e0ae-657f-77e0-9473-6ac18a398208', 'step.assigned', '2027-01-04 12:30:55.514355+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2e0ae-6bac-7b63-ada7-5c312d4620a8', 'approval.started', '2027-01-04 12:30:56.939782+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2e0ae-6bac-7b63-ada7-5c312d4620a8', 'step.assigned', '2027-01-04 12:30:56.970298+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2e0ae-6bac-7b63-ada7-5c312d4620a8', 'step.rejected', '2027-01-04 12:30:57.016062+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.045764,"action_id":"01a2e0ae-6bf8-7504-99d8-764326e7ddd3"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2e0ae-6bac-7b63-ada7-5c312d4620a8', 'approval.closed', '2027-01-04 12:30:57.049741+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"approved_by":[],"reason_code":"step_rejected","reason_values":{"actor":"bob","step":{"code":"step","values":{"number":1,"name":"Direct_Manager"}}}}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2e0ae-6c21-7d2e-a443-4500d0110acd', 'approval.started', '2027-01-04 12:30:57.05687+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2e0ae-6c21-7d2e-a443-4500d0110acd', 'step.assigned', '2027-01-04 12:30:57.079835+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2e0ae-6c51-718b-8458-22603e5eb34a', 'approval.started', '2027-01-04 12:30:57.105002+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2e0ae-6c51-718b-8458-22603e5eb34a', 'step.assigned', '2027-01-04 12:30:57.117011+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 'approval.started', '2027-01-04 12:30:57.129624+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 'step.assigned', '2027-01-04 12:30:57.152999+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"assignees":["b1","b2","b3"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 'step.voted', '2027-01-04 12:30:57.177781+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}],"waited":0.024782,"action_id":"01a2e0ae-6c99-7f77-b0a6-5501b39ec9e2"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 'approval.started', '2027-01-04 12:30:57.193666+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 'step.assigned', '2027-01-04 12:30:57.211625+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 'step.delegated', '2027-01-04 12:30:57.218439+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"to":"eve","approved_by":[],"action_id":"01a2e0ae-6cc3-75f8-be02-df955d740fd4"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 'step.assigned', '2027-01-04 12:30:57.230746+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["eve"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 'approval.started', '2027-01-04 12:30:57.235482+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 'step.assigned', '2027-01-04 12:30:57.321381+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 'step.approved', '2027-01-04 12:30:57.371181+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.0498,"action_id":"cd6648af-03ce-4fa2-a079-874b75a6105d"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 'step.assigned', '2027-01-04 12:30:57.371181+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2e0ae-6d70-7c80-8445-030582079ba5', 'approval.started', '2027-01-04 12:30:57.392696+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2e0ae-6d70-7c80-8445-030582079ba5', 'step.assigned', '2027-01-04 12:30:57.529656+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"assignees":["lea"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2e0ae-6d70-7c80-8445-030582079ba5', 'step.unassigned', '2027-01-04 12:30:57.740783+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"approved_by":[],"reason_code":"nobody_eligible","reason_values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', 'approval.started', '2027-01-04 12:30:58.008121+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2e0ae6fbe223fe6c8c43887ce55e5","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', 'step.assigned', '2027-01-04 12:30:58.02949+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2e0ae6fbe223fe6c8c43887ce55e5","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2e0ae-7086-798c-9968-71ec08203939', 'approval.started', '2027-01-04 12:30:58.182504+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2e0ae-7086-798c-9968-71ec08203939', 'step.assigned', '2027-01-04 12:30:58.197406+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-657f-77e0-9473-6ac18a398208', 'acme', '01a2e0ae-6031-7956-8f1a-63bd08119471', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-04 12:30:55.359321+00', NULL, 4, NULL, NULL, 1799065855.359321, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6bac-7b63-ada7-5c312d4620a8', 'acme', '01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-04 12:30:56.939782+00', '2027-01-04 12:30:57.049741+00', 4, NULL, NULL, 1799065856.939782, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6c21-7d2e-a443-4500d0110acd', 'acme', '01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-04 12:30:57.05687+00', NULL, 2, NULL, NULL, 1799065857.05687, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6c51-718b-8458-22603e5eb34a', 'acme', '01a2e0ae-6039-70b1-9209-d15e865d3e4e', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-04 12:30:57.105002+00', NULL, 2, NULL, NULL, 1799065857.105002, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 'acme', '01a2e0ae-602d-7af4-a80d-c2b7430dcb02', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-04 12:30:57.129624+00', NULL, 3, NULL, NULL, 1799065857.129624, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 'acme', '01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-04 12:30:57.193666+00', NULL, 4, NULL, NULL, 1799065857.193666, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 'acme', '01a2e0ae-6031-7956-8f1a-63bd08119471', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-04 12:30:57.235482+00', NULL, 4, NULL, NULL, 1799065857.235482, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6d70-7c80-8445-030582079ba5', 'acme', '01a2e0ae-603c-7c08-9c5d-6caaf41d73e9', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-04 12:30:57.392696+00', NULL, 3, NULL, NULL, 1799065857.392696, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', 'acme', '01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'E', '01a2e0ae6fbe223fe6c8c43887ce55e5', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-04 12:30:58.008121+00', NULL, 2, NULL, NULL, 1799065858.008121, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-7086-798c-9968-71ec08203939', 'acme', '01a2e0ae-6035-794d-b366-bf9753756048', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-04 12:31:10.197406+00', false, false, '2027-01-04 12:30:58.182504+00', NULL, 2, NULL, NULL, 1799065858.182504, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-716c-7377-b794-5276159b68c5', 'acme', '01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-04 12:30:58.412096+00', NULL, 0, '[{"id":"01a2e0ae-716e-7cec-8312-aa1498ff16f2","at":"2027-01-04T12:30:58.414589Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null,"review":null,"revision":1,"data":null,"by_machine":false,"facts":{"people":{"ana":{"name":null,"email":null,"manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"},"bob":{"name":null,"email":null,"manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}},"departments":{},"holders":{},"absences":{}}}]', 1799065860.414589, 1799065858.412096, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e0ae-7178-7fb9-8568-f014b4b8d351', 'acme', '01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-04 12:30:58.424823+00', NULL, 0, NULL, 1799065858.424823, 1799065858.424823, NULL, NULL, 1, NULL, NULL, NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-657f-77e0-9473-6ac18a398208', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-657f-77e0-9473-6ac18a398208', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2e0ae-657f-77e0-9473-6ac18a398208', 2, 101799065855514355);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6c21-7d2e-a443-4500d0110acd', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-6c21-7d2e-a443-4500d0110acd', 1, 101799065857079835);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6c51-718b-8458-22603e5eb34a', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-6c51-718b-8458-22603e5eb34a', 1, 101799065857117011);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 1, 101799065857152999);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 1, 101799065857152999);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 1, 101799065857211625);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 2, 101799065857371181);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6d70-7c80-8445-030582079ba5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2e0ae-6d70-7c80-8445-030582079ba5', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', 1, 101799065858029490);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-7086-798c-9968-71ec08203939', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e0ae-7086-798c-9968-71ec08203939', 1, 1799065870197406);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-716c-7377-b794-5276159b68c5', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e0ae-7178-7fb9-8568-f014b4b8d351', NULL, NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'ana', '{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'bob', '{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'cleo', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"cleo"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'dan', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"dan"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'eve', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"eve"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'hana', '{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"hana"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'root', '{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"root"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'b1', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b1"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'b2', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b2"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'b3', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b3"}');
INSERT INTO workflow.workflow_people VALUES ('acme', 'lea', '{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"attributes":{},"language":null,"calendar":null,"id":"lea"}');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'hana', 'HR_MANAGER');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'root', 'WORKFLOW_ADMIN');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b1', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b2', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b3', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'lea', 'LEGAL');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-6025-7aa4-b5f4-6f21e9bf5518', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-602d-7af4-a80d-c2b7430dcb02', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-6031-7956-8f1a-63bd08119471', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-6031-7956-8f1a-63bd08119471', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-6035-794d-b366-bf9753756048', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-6039-70b1-9209-d15e865d3e4e', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e0ae-603c-7c08-9c5d-6caaf41d73e9', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-657f-77e0-9473-6ac18a398208', 1, 'Direct_Manager', 'APPROVED', '2027-01-04 12:30:55.448588+00', NULL, 'bob', '2027-01-04 12:30:55.489333+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T12:30:55.489333Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-657f-77e0-9473-6ac18a398208', 2, 'Hr_Manager', 'PENDING', '2027-01-04 12:30:55.514355+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6bac-7b63-ada7-5c312d4620a8', 1, 'Direct_Manager', 'REJECTED', '2027-01-04 12:30:56.970298+00', NULL, 'bob', '2027-01-04 12:30:57.016062+00', NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6c21-7d2e-a443-4500d0110acd', 1, 'Direct_Manager', 'PENDING', '2027-01-04 12:30:57.079835+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6c51-718b-8458-22603e5eb34a', 1, 'Direct_Manager', 'PENDING', '2027-01-04 12:30:57.117011+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1,"remind_at":"2027-02-03T12:30:57.117011Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6c69-7b90-bca1-d81ac32fdb90', 1, 'Role', 'PENDING', '2027-01-04 12:30:57.152999+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-04T12:30:57.177781Z","authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}]}],"votes_needed":2}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab', 1, 'Direct_Manager', 'PENDING', '2027-01-04 12:30:57.211625+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"votes_needed":1,"delegations":[{"giver":"bob","to":"eve","whole":true}],"acting_for":{"eve":"bob"}}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 1, 'Direct_Manager', 'APPROVED', '2027-01-04 12:30:57.321381+00', NULL, 'bob', '2027-01-04 12:30:57.371181+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T12:30:57.371181Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6cd3-7e4a-85d3-5e4526834541', 2, 'Hr_Manager', 'PENDING', '2027-01-04 12:30:57.371181+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6d70-7c80-8445-030582079ba5', 1, 'Legal', 'PENDING', '2027-01-04 12:30:57.529656+00', NULL, NULL, NULL, NULL, '{"reason":{"code":"nobody_eligible","values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}},"awaited":["lea"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1', 1, 'Direct_Manager', 'PENDING', '2027-01-04 12:30:58.02949+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-7086-798c-9968-71ec08203939', 1, 'Direct_Manager', 'PENDING', '2027-01-04 12:30:58.197406+00', '2027-01-04 12:31:10.197406+00', NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-716c-7377-b794-5276159b68c5', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e0ae-7178-7fb9-8568-f014b4b8d351', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1799065858.248815, '01a2e0ae-70c5-762a-ab5a-7b33987764c0');
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'manager', 'Direct_Manager', '', 'rejected', 1, 0.045764);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'manager', 'Direct_Manager', '', 'rejected', 1, 0.045764);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', '', '', 'bob', 'rejected', 1, 0.045764);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', '', '', 'bob', 'rejected', 1, 0.045764);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'manager', '', '', 'rejected', 1, 0.109959);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'manager', '', '', 'rejected', 1, 0.109959);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'reminder', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'reminder', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'board', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'board', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', '', '', 'b1', 'approved', 1, 0.024782);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', '', '', 'b1', 'approved', 1, 0.024782);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'two', '', '', 'started', 2, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'two', '', '', 'started', 2, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'two', 'Direct_Manager', '', 'approved', 2, 0.090545);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'two', 'Direct_Manager', '', 'approved', 2, 0.090545);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', '', '', 'bob', 'approved', 2, 0.090545);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', '', '', 'bob', 'approved', 2, 0.090545);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'legal', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'legal', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'manager', '', '', 'started', 4, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'manager', '', '', 'started', 4, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-04', 'deadline', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'deadline', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:direct', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dire', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dir', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:directory', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:own', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:director', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:two', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:directo', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:direc', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:bob', '01a2e0ae-657f-77e0-9473-6ac18a398208');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:clos', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:clo', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:close', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:closed', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:bob', '01a2e0ae-6bac-7b63-ada7-5c312d4620a8');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:per', '01a2e0ae-6c21-7d2e-a443-4500d0110acd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e0ae-6c21-7d2e-a443-4500d0110acd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:pers', '01a2e0ae-6c21-7d2e-a443-4500d0110acd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:perso', '01a2e0ae-6c21-7d2e-a443-4500d0110acd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:person', '01a2e0ae-6c21-7d2e-a443-4500d0110acd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:reminder', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:reminder', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:remind', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:reminde', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:remin', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:remi', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:rem', '01a2e0ae-6c51-718b-8458-22603e5eb34a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quoru', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:board', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quor', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quo', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quorum', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:b1', '01a2e0ae-6c69-7b90-bca1-d81ac32fdb90');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:delegat', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:delega', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:delegate', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dele', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:del', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deleg', '01a2e0ae-6ca9-7c52-8a81-7e3c73f42dab');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:sig', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signalled', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signall', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:two', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:sign', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signalle', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signa', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signal', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:bob', '01a2e0ae-6cd3-7e4a-85d3-5e4526834541');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nob', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nobody', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligibl', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nobod', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:elig', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligib', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eli', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nobo', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligi', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:legal', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligible', '01a2e0ae-6d70-7c80-8445-030582079ba5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:01a2e0ae6fbe223fe6c8c43887ce55e5', '01a2e0ae-6fd8-73ba-88ce-6fda9d992cb1');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dead', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadli', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadl', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:deadline', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadline', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadlin', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dea', '01a2e0ae-7086-798c-9968-71ec08203939');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decisi', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decisio', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decis', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deci', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decision', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:store', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:stor', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dec', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:sto', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:stored', '01a2e0ae-716c-7377-b794-5276159b68c5');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstar', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unsta', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unst', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstart', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:uns', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstarted', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstarte', '01a2e0ae-7178-7fb9-8568-f014b4b8d351');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 137, 3, 3, 3, 3, 3, 3, 3, 3, 0);
SELECT pg_catalog.setval('public.ecluse_hints_id_seq', 1, false);
SELECT pg_catalog.setval('public.ecluse_messages_seq_seq', 20, true);
ALTER TABLE ONLY public.ecluse_api_keys
    ADD CONSTRAINT ecluse_api_keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.ecluse_arrivals
    ADD CONSTRAINT ecluse_arrivals_pkey PRIMARY KEY (pipeline, first_seq);
ALTER TABLE ONLY public.ecluse_attempts
    ADD CONSTRAINT ecluse_attempts_pkey PRIMARY KEY (seq, version);
ALTER TABLE ONLY public.ecluse_claims
    ADD CONSTRAINT ecluse_claims_pkey PRIMARY KEY (pipeline, stage, worker);
ALTER TABLE ONLY public.ecluse_counters
    ADD CONSTRAINT ecluse_counters_pkey PRIMARY KEY (pipeline, stage, kind, label);
ALTER TABLE ONLY public.ecluse_failure_notices
    ADD CONSTRAINT ecluse_failure_notices_pkey PRIMARY KEY (seq, version);
ALTER TABLE ONLY public.ecluse_hints
    ADD CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_idempotency_keys
    ADD CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, key);
ALTER TABLE ONLY public.ecluse_items
    ADD CONSTRAINT ecluse_items_pkey PRIMARY KEY (map, chunk);
ALTER TABLE ONLY public.ecluse_key_starts
    ADD CONSTRAINT ecluse_key_starts_pkey PRIMARY KEY (pipeline, stage, fairness_key);
ALTER TABLE ONLY public.ecluse_lanes
    ADD CONSTRAINT ecluse_lanes_pkey PRIMARY KEY (pipeline, stage, rank, fairness_key);
ALTER TABLE ONLY public.ecluse_maps
    ADD CONSTRAINT ecluse_maps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_messages
    ADD CONSTRAINT ecluse_messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.ecluse_messages
    ADD CONSTRAINT ecluse_messages_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.ecluse_named_workflows
    ADD CONSTRAINT ecluse_named_workflows_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_pipelines
    ADD CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ecluse_plans
    ADD CONSTRAINT ecluse_plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_queue
    ADD CONSTRAINT ecluse_queue_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.ecluse_retired_workflows
    ADD CONSTRAINT ecluse_retired_workflows_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_secret_fields
    ADD CONSTRAINT ecluse_secret_fields_pkey PRIMARY KEY (pipeline, name);
ALTER TABLE ONLY public.ecluse_sessions
    ADD CONSTRAINT ecluse_sessions_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.ecluse_sign_in_codes
    ADD CONSTRAINT ecluse_sign_in_codes_pkey PRIMARY KEY (tenant, person, slot);
ALTER TABLE ONLY public.ecluse_signals
    ADD CONSTRAINT ecluse_signals_pkey PRIMARY KEY (pipeline, key, stage, digest);
ALTER TABLE ONLY public.ecluse_stages
    ADD CONSTRAINT ecluse_stages_pkey PRIMARY KEY (pipeline, name);
ALTER TABLE ONLY public.ecluse_values
    ADD CONSTRAINT ecluse_values_pkey PRIMARY KEY (seq, name);
ALTER TABLE ONLY public.ecluse_version
    ADD CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ecluse_workers
    ADD CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_absences
    ADD CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person, id);
ALTER TABLE ONLY workflow.workflow_calendars
    ADD CONSTRAINT workflow_calendars_pkey PRIMARY KEY (tenant_id, name);
ALTER TABLE ONLY workflow.workflow_changes
    ADD CONSTRAINT workflow_changes_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_definitions
    ADD CONSTRAINT workflow_definitions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_departments
    ADD CONSTRAINT workflow_departments_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_digests
    ADD CONSTRAINT workflow_digests_pkey PRIMARY KEY (tenant_id, person);
ALTER TABLE ONLY workflow.workflow_directories
    ADD CONSTRAINT workflow_directories_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY workflow.workflow_endings
    ADD CONSTRAINT workflow_endings_pkey PRIMARY KEY (approval_id);
ALTER TABLE ONLY workflow.workflow_erased_people
    ADD CONSTRAINT workflow_erased_people_pkey PRIMARY KEY (tenant_id, id);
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
ALTER TABLE ONLY workflow.workflow_tallies
    ADD CONSTRAINT workflow_tallies_pkey PRIMARY KEY (tenant_id, span, circuit, step, approver, outcome);
ALTER TABLE ONLY workflow.workflow_terms
    ADD CONSTRAINT workflow_terms_pkey PRIMARY KEY (tenant_id, term, instance_id);
ALTER TABLE ONLY workflow.workflow_totals
    ADD CONSTRAINT workflow_totals_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY workflow.workflow_webhooks
    ADD CONSTRAINT workflow_webhooks_pkey PRIMARY KEY (tenant_id, id);
CREATE UNIQUE INDEX ecluse_api_keys_live ON public.ecluse_api_keys USING btree (name) WHERE (revoked_at IS NULL);
CREATE INDEX ecluse_failure_notices_by_time ON public.ecluse_failure_notices USING btree (pipeline, due_at);
CREATE INDEX ecluse_idempotency_keys_by_age ON public.ecluse_idempotency_keys USING btree (created_at);
CREATE INDEX ecluse_lanes_in_turn ON public.ecluse_lanes USING btree (pipeline, stage, rank, turn) WHERE (ready > 0);
CREATE INDEX ecluse_maps_by_parent ON public.ecluse_maps USING btree (parent);
CREATE INDEX ecluse_maps_expired ON public.ecluse_maps USING btree (id) WHERE expired;
CREATE INDEX ecluse_messages_by_approval ON public.ecluse_messages USING btree (approval_id) WHERE (approval_id IS NOT NULL);
CREATE UNIQUE INDEX ecluse_messages_by_dedupe_key ON public.ecluse_messages USING btree (pipeline, dedupe_key) WHERE (dedupe_key IS NOT NULL);
CREATE INDEX ecluse_messages_by_end ON public.ecluse_messages USING btree (finished_at) WHERE (closed AND (map IS NULL));
CREATE UNIQUE INDEX ecluse_messages_by_execution ON public.ecluse_messages USING btree (pipeline, execution_id, "position") WHERE (execution_id IS NOT NULL);
CREATE INDEX ecluse_messages_by_map ON public.ecluse_messages USING btree (map, item) WHERE (map IS NOT NULL);
CREATE INDEX ecluse_named_workflows_by_execution ON public.ecluse_named_workflows USING btree (pipeline, execution_id);
CREATE INDEX ecluse_named_workflows_ended ON public.ecluse_named_workflows USING btree (id) WHERE ended;
CREATE INDEX ecluse_queue_by_cause ON public.ecluse_queue USING btree (pipeline, stage, error_type, seq) WHERE (state = 'dead'::text);
CREATE INDEX ecluse_queue_by_ordering_key ON public.ecluse_queue USING btree (pipeline, ordering_key, seq) WHERE (ordering_key IS NOT NULL);
CREATE INDEX ecluse_queue_by_signal ON public.ecluse_queue USING btree (pipeline, signal_key) WHERE (state = 'listening'::text);
CREATE INDEX ecluse_queue_by_time ON public.ecluse_queue USING btree (pipeline, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX ecluse_queue_dead ON public.ecluse_queue USING btree (pipeline, seq) WHERE (state = 'dead'::text);
CREATE INDEX ecluse_queue_in_turn ON public.ecluse_queue USING btree (pipeline, state, stage, priority, fairness_key, seq);
CREATE INDEX ecluse_sessions_by_expiry ON public.ecluse_sessions USING btree (expires_at);
CREATE UNIQUE INDEX ecluse_sign_in_codes_by_browser ON public.ecluse_sign_in_codes USING btree (browser_hash);
CREATE INDEX ecluse_sign_in_codes_to_send ON public.ecluse_sign_in_codes USING btree (send_at) WHERE (send_at IS NOT NULL);
CREATE INDEX ecluse_signals_by_time ON public.ecluse_signals USING btree (sent_at);
CREATE INDEX workflow_changes_by_target ON workflow.workflow_changes USING btree (tenant_id, target, id);
CREATE UNIQUE INDEX workflow_definitions_global ON workflow.workflow_definitions USING btree (key, version) WHERE (tenant_id IS NULL);
CREATE UNIQUE INDEX workflow_definitions_versions ON workflow.workflow_definitions USING btree (tenant_id, key, version);
CREATE INDEX workflow_digests_to_send ON workflow.workflow_digests USING btree (try_at);
CREATE INDEX workflow_directories_to_review ON workflow.workflow_directories USING btree (review_at) WHERE (review_at IS NOT NULL);
CREATE INDEX workflow_events_by_approval ON workflow.workflow_events USING btree (approval_id, id);
CREATE INDEX workflow_instances_by_entity ON workflow.workflow_instances USING btree (tenant_id, entity_id, id);
CREATE INDEX workflow_instances_by_initiator ON workflow.workflow_instances USING btree (tenant_id, initiator, id);
CREATE INDEX workflow_instances_by_status ON workflow.workflow_instances USING btree (tenant_id, status, id);
CREATE INDEX workflow_instances_by_tenant ON workflow.workflow_instances USING btree (tenant_id, id);
CREATE INDEX workflow_instances_by_type ON workflow.workflow_instances USING btree (tenant_id, entity_type, id);
CREATE INDEX workflow_instances_due ON workflow.workflow_instances USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE UNIQUE INDEX workflow_instances_one_open ON workflow.workflow_instances USING btree (tenant_id, entity_type, entity_id) WHERE (status = ANY (ARRAY['PENDING'::text, 'IN_PROGRESS'::text]));
CREATE UNIQUE INDEX workflow_instances_one_replacement ON workflow.workflow_instances USING btree (replaces) WHERE ((replaces IS NOT NULL) AND (status <> 'CANCELLED'::text));
CREATE INDEX workflow_instances_pending ON workflow.workflow_instances USING btree (status) WHERE (status = 'PENDING'::text);
CREATE INDEX workflow_instances_stuck ON workflow.workflow_instances USING btree (tenant_id, id) WHERE stuck;
CREATE INDEX workflow_instances_to_check ON workflow.workflow_instances USING btree (checked_at) WHERE (closed_at IS NULL);
CREATE INDEX workflow_instances_to_wake ON workflow.workflow_instances USING btree (tenant_id, wake_at) WHERE (wake_at IS NOT NULL);
CREATE INDEX workflow_participants_inbox ON workflow.workflow_participants USING btree (tenant_id, person, urgency, instance_id) WHERE (step IS NOT NULL);
CREATE INDEX workflow_roles_holders ON workflow.workflow_roles USING btree (tenant_id, role, person);
ALTER TABLE ONLY workflow.workflow_step_definitions
    ADD CONSTRAINT workflow_step_definitions_fkey FOREIGN KEY (definition_id) REFERENCES workflow.workflow_definitions(id);
ALTER TABLE ONLY workflow.workflow_step_instances
    ADD CONSTRAINT workflow_step_instances_fkey FOREIGN KEY (instance_id) REFERENCES workflow.workflow_instances(id);
