SELECT pg_catalog.set_config('search_path', '', false);
CREATE SCHEMA workflow;
CREATE TABLE public.ecluse_api_keys (
    hash text NOT NULL,
    name text NOT NULL,
    scopes text NOT NULL,
    tenant text,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    pipelines text,
    created_by text,
    revoked_by text
);
CREATE TABLE public.ecluse_arrivals (
    pipeline text NOT NULL,
    first_seq bigint NOT NULL,
    priority integer NOT NULL,
    fairness_key text NOT NULL,
    ready integer NOT NULL,
    blocked integer NOT NULL,
    delayed integer NOT NULL,
    ordering_keys text,
    first_deadline double precision,
    contending integer DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_cost_limit='2000');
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
    step_seconds double precision,
    repeats integer DEFAULT 0 NOT NULL,
    author text,
    visit text DEFAULT ''::text NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_cost_limit='2000');
CREATE TABLE public.ecluse_budgets (
    name text NOT NULL,
    spent text NOT NULL,
    line text NOT NULL
);
CREATE TABLE public.ecluse_bulk_actions (
    id bigint NOT NULL,
    pipeline text NOT NULL,
    verb text NOT NULL,
    total integer NOT NULL,
    done integer NOT NULL,
    skipped integer NOT NULL,
    from_stage text,
    waiting_for text,
    author text,
    change_id bigint,
    started_at double precision NOT NULL,
    due_at double precision NOT NULL,
    finished_at double precision
);
CREATE SEQUENCE public.ecluse_bulk_actions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ecluse_bulk_actions_id_seq OWNED BY public.ecluse_bulk_actions.id;
CREATE TABLE public.ecluse_bulk_slices (
    action bigint NOT NULL,
    phase integer NOT NULL,
    first bigint NOT NULL,
    seqs text NOT NULL,
    due_at double precision NOT NULL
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
CREATE TABLE public.ecluse_inputs (
    seq bigint NOT NULL,
    stage text NOT NULL,
    payload text NOT NULL,
    state text NOT NULL,
    failed_steps integer NOT NULL
);
CREATE TABLE public.ecluse_items (
    map text NOT NULL,
    first integer NOT NULL,
    json text NOT NULL
);
ALTER TABLE ONLY public.ecluse_items ALTER COLUMN json SET COMPRESSION lz4;
CREATE TABLE public.ecluse_key_starts (
    pipeline text NOT NULL,
    stage text NOT NULL,
    fairness_key text NOT NULL,
    next_call_at double precision NOT NULL,
    spacing double precision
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
    expired boolean DEFAULT false NOT NULL,
    pipeline text DEFAULT ''::text NOT NULL,
    rank integer DEFAULT 0 NOT NULL,
    output_bytes bigint DEFAULT '0'::bigint NOT NULL,
    refused_at double precision DEFAULT '0'::double precision NOT NULL,
    visit text DEFAULT ''::text NOT NULL,
    split_at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE public.ecluse_message_keys (
    seq bigint NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    pipeline text NOT NULL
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
    restarted_at double precision,
    visit text DEFAULT ''::text NOT NULL,
    steps_from integer DEFAULT 0 NOT NULL,
    deadline double precision,
    debounce_key text,
    supersede_key text,
    rerun_of text,
    erased_at double precision
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_cost_limit='2000');
CREATE SEQUENCE public.ecluse_messages_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ecluse_messages_seq_seq OWNED BY public.ecluse_messages.seq;
CREATE TABLE public.ecluse_missed_signals (
    pipeline text NOT NULL,
    key text NOT NULL,
    stage text NOT NULL,
    missed_at double precision NOT NULL
);
CREATE TABLE public.ecluse_named_workflows (
    id text NOT NULL,
    pipeline text NOT NULL,
    execution_id text NOT NULL,
    ended boolean NOT NULL
);
CREATE TABLE public.ecluse_notices (
    seq bigint NOT NULL,
    subscriber text NOT NULL,
    version integer NOT NULL,
    pipeline text NOT NULL,
    summary text NOT NULL,
    details text NOT NULL,
    payload text NOT NULL,
    metadata text NOT NULL,
    stored_at double precision NOT NULL,
    due_at double precision NOT NULL,
    attempts integer NOT NULL,
    last_error text
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_cost_limit='2000');
CREATE TABLE public.ecluse_pipeline_changes (
    id bigint NOT NULL,
    pipeline text NOT NULL,
    type text NOT NULL,
    at double precision NOT NULL,
    author text,
    target text,
    details text NOT NULL
);
CREATE SEQUENCE public.ecluse_pipeline_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ecluse_pipeline_changes_id_seq OWNED BY public.ecluse_pipeline_changes.id;
CREATE TABLE public.ecluse_pipeline_webhooks (
    id text NOT NULL,
    pipeline text NOT NULL,
    url text NOT NULL,
    secret text NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE public.ecluse_pipelines (
    name text NOT NULL,
    running boolean NOT NULL,
    definition text NOT NULL,
    room bigint DEFAULT '0'::bigint NOT NULL,
    jobs text DEFAULT '[]'::text NOT NULL,
    revision bigint DEFAULT '0'::bigint NOT NULL,
    overrides text DEFAULT '{}'::text NOT NULL,
    cancels text DEFAULT '[]'::text NOT NULL,
    webhooks text DEFAULT ''::text NOT NULL,
    CONSTRAINT ecluse_up_to_date CHECK ((revision >= 0))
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
    undoing text,
    expires_at double precision,
    rival_key text
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_cost_limit='2000');
CREATE TABLE public.ecluse_reservations (
    budget text NOT NULL,
    place text NOT NULL,
    worker text NOT NULL,
    charges text NOT NULL,
    amount bigint NOT NULL,
    held_until double precision NOT NULL
);
CREATE TABLE public.ecluse_retired_workflows (
    id text NOT NULL
);
CREATE TABLE public.ecluse_round_values (
    seq bigint NOT NULL,
    round text NOT NULL,
    json text NOT NULL
);
CREATE TABLE public.ecluse_schedules (
    pipeline text NOT NULL,
    name text NOT NULL,
    cron text NOT NULL,
    time_zone text NOT NULL,
    paused boolean NOT NULL,
    next_tick double precision,
    overlap text DEFAULT 'allow'::text NOT NULL,
    in_code boolean DEFAULT true NOT NULL,
    payload text,
    last_tick double precision,
    last_message text,
    last_skipped double precision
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
CREATE TABLE public.ecluse_shared_values (
    id text NOT NULL,
    stored_at double precision NOT NULL,
    json text NOT NULL
);
ALTER TABLE ONLY public.ecluse_shared_values ALTER COLUMN json SET COMPRESSION lz4;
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
    used_at double precision,
    is_late boolean DEFAULT false NOT NULL,
    author text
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
    counts text DEFAULT '{}'::text NOT NULL,
    next_deadline double precision
);
CREATE TABLE public.ecluse_temporal_schedules (
    pipeline text NOT NULL,
    name text NOT NULL,
    upgraded_at double precision NOT NULL
);
CREATE TABLE public.ecluse_terms (
    seq bigint NOT NULL,
    term bigint NOT NULL,
    submitted_at double precision NOT NULL
);
CREATE TABLE public.ecluse_values (
    seq bigint NOT NULL,
    name text NOT NULL,
    json text NOT NULL,
    shared text
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_cost_limit='2000');
ALTER TABLE ONLY public.ecluse_values ALTER COLUMN json SET COMPRESSION lz4;
CREATE TABLE public.ecluse_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.ecluse_workers (
    id text NOT NULL,
    serves text NOT NULL,
    expires_at double precision NOT NULL,
    started_at double precision DEFAULT '0'::double precision NOT NULL
);
CREATE TABLE workflow.workflow_absences (
    tenant_id text NOT NULL,
    person text NOT NULL,
    id text NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    stand_in text,
    booked_by text,
    withdrawn_by text
);
CREATE TABLE workflow.workflow_attachments (
    tenant_id text NOT NULL,
    instance_id text NOT NULL,
    file_id text NOT NULL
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
CREATE TABLE workflow.workflow_deferred_emails (
    tenant_id text NOT NULL,
    person text NOT NULL,
    event_id bigint NOT NULL,
    deferred_at double precision NOT NULL,
    try_at double precision NOT NULL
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
    subject_can_read boolean DEFAULT false NOT NULL,
    amendable text,
    options text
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
    erasing boolean DEFAULT false NOT NULL,
    rates text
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
CREATE TABLE workflow.workflow_file_chunks (
    file_id text NOT NULL,
    number integer NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE workflow.workflow_files (
    id text NOT NULL,
    tenant_id text NOT NULL,
    uploader text NOT NULL,
    name text NOT NULL,
    sha256 text NOT NULL,
    size integer NOT NULL,
    expires_at double precision
);
CREATE TABLE workflow.workflow_former_messages (
    tenant_id text NOT NULL,
    message_id text NOT NULL,
    term bigint NOT NULL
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
    revision integer DEFAULT 1 NOT NULL,
    revisions text,
    links text,
    replaces text,
    revoked_at timestamp with time zone,
    pipeline text,
    message_id text,
    input_revision integer DEFAULT 1 NOT NULL,
    fixed_by text,
    awaits_stage boolean DEFAULT false NOT NULL,
    conversions text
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
    profile text NOT NULL,
    email text
);
CREATE TABLE workflow.workflow_reads (
    tenant_id text NOT NULL,
    person text NOT NULL,
    instance_id text NOT NULL,
    event_id bigint NOT NULL,
    revision integer NOT NULL,
    earlier_revision integer NOT NULL
);
CREATE TABLE workflow.workflow_roles (
    tenant_id text NOT NULL,
    person text NOT NULL,
    role text NOT NULL
);
CREATE TABLE workflow.workflow_scim_members (
    tenant_id text NOT NULL,
    group_id text NOT NULL,
    person text NOT NULL,
    gave_role boolean NOT NULL
);
CREATE TABLE workflow.workflow_scim_resources (
    tenant_id text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    document text NOT NULL,
    given text NOT NULL
);
CREATE TABLE workflow.workflow_scim_values (
    tenant_id text NOT NULL,
    id text NOT NULL,
    attribute text NOT NULL,
    "position" integer NOT NULL,
    value text NOT NULL
);
CREATE TABLE workflow.workflow_slack_messages (
    id text NOT NULL,
    tenant_id text NOT NULL,
    instance_id text NOT NULL,
    person text NOT NULL,
    step integer NOT NULL,
    revision integer NOT NULL,
    address text,
    slack_user text,
    channel text,
    ts text,
    phase text NOT NULL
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
ALTER TABLE ONLY public.ecluse_bulk_actions ALTER COLUMN id SET DEFAULT nextval('public.ecluse_bulk_actions_id_seq'::regclass);
ALTER TABLE ONLY public.ecluse_hints ALTER COLUMN id SET DEFAULT nextval('public.ecluse_hints_id_seq'::regclass);
ALTER TABLE ONLY public.ecluse_messages ALTER COLUMN seq SET DEFAULT nextval('public.ecluse_messages_seq_seq'::regclass);
ALTER TABLE ONLY public.ecluse_pipeline_changes ALTER COLUMN id SET DEFAULT nextval('public.ecluse_pipeline_changes_id_seq'::regclass);
INSERT INTO public.ecluse_arrivals VALUES ('jobs', 17, 0, '', 1, 0, 0, NULL, NULL, 0);
INSERT INTO public.ecluse_arrivals VALUES ('flows', 18, 0, '', 0, 0, 1, NULL, NULL, 0);
INSERT INTO public.ecluse_arrivals VALUES ('jobs', 19, 0, '', 1, 0, 0, NULL, NULL, 0);
INSERT INTO public.ecluse_attempts VALUES (1, 1, 'charge', 1, 'SUCCESS', 1799181711.0830202, 0.00012429999969754135, 1799181711.0836623, NULL, '3fb6757030dc', 'pipeline/flows/signal', 'SUCCESS', 0.00012429999969754135, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (1, 2, 'items:split', 1, 'WAITING', 1799181711.0982878, 0.00020419999964360613, 1799181711.098957, NULL, '3fb6757030dc', 'pipeline/flows/signal', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (2, 1, 'items.paid', 1, 'WAITING', 1799181711.129505, 5.011000030208379e-05, 1799181711.1300857, NULL, '3fb6757030dc', 'pipeline/flows/signal~745ce616', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (3, 1, 'charge', 1, 'SUCCESS', 1799181711.162088, 0.00011148000066896202, 1799181711.162725, NULL, '3fb6757030dc', 'pipeline/flows/undo', 'SUCCESS', 0.00011148000066896202, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (3, 2, 'items:split', 1, 'WAITING', 1799181711.1671457, 8.961000003182562e-05, 1799181711.1675692, NULL, '3fb6757030dc', 'pipeline/flows/undo', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (4, 1, 'items.paid', 1, 'WAITING', 1799181711.178251, 5.533999956242042e-05, 1799181711.18125, NULL, '3fb6757030dc', 'pipeline/flows/signal~745ce616', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (3, 3, 'items:split', 0, 'CANCELLED', 1799181711.213188, 0, 1799181711.213188, NULL, NULL, NULL, NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (4, 2, 'items.paid', 0, 'CANCELLED', 1799181711.213188, 0, 1799181711.213188, NULL, NULL, NULL, NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (3, 4, 'items:split', 1, 'RESUMED', 1799181711.237761, 0, 1799181711.237761, NULL, NULL, NULL, NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (3, 5, 'charge:undo', 1, 'POSTPONED', 1799181711.2557318, 9.546000001137145e-05, 1799181711.2563858, NULL, '3fb6757030dc', 'pipeline/flows/undo', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (5, 1, 'first', 1, 'SUCCESS', 1799181711.2977762, 9.690000024420442e-05, 1799181711.2983506, NULL, '3fb6757030dc', 'pipeline/jobs/finished', 'SUCCESS', 9.690000024420442e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (5, 2, 'both', 1, 'SUCCESS', 1799181711.301489, 0.00011611999980232213, 1799181711.3019888, NULL, '3fb6757030dc', 'pipeline/jobs/finished', 'SUCCESS', 0.00011611999980232213, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (5, 3, 'sign-off', 1, 'SKIPPED', 1799181711.3148649, 5.664000036631478e-05, 1799181711.3154032, NULL, '3fb6757030dc', 'pipeline/jobs/finished', 'SKIPPED', 5.664000036631478e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (5, 4, 'work', 1, 'SUCCESS', 1799181711.3189282, 6.527000005007721e-05, 1799181711.3194146, NULL, '3fb6757030dc', 'pipeline/jobs/finished', 'SUCCESS', 6.527000005007721e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (5, 5, 'last', 1, 'SUCCESS', 1799181711.3225794, 6.787999973312253e-05, 1799181711.3229864, NULL, '3fb6757030dc', 'pipeline/jobs/finished', 'SUCCESS', 6.787999973312253e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (6, 1, 'first', 1, 'SUCCESS', 1799181711.3434997, 8.60700001794612e-05, 1799181711.3440368, NULL, '3fb6757030dc', 'pipeline/jobs/approval', 'SUCCESS', 8.60700001794612e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (6, 2, 'both', 1, 'SUCCESS', 1799181711.3476424, 0.0001242199996340787, 1799181711.3481307, NULL, '3fb6757030dc', 'pipeline/jobs/approval', 'SUCCESS', 0.0001242199996340787, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (6, 3, 'sign-off', 1, 'AWAITING_APPROVAL', 1799181711.3507779, 4.656999954022467e-05, 1799181711.35525, NULL, '3fb6757030dc', 'pipeline/jobs/approval', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (7, 1, 'first', 1, 'SUCCESS', 1799181711.4000535, 7.1179999395099e-05, 1799181711.4005759, NULL, '3fb6757030dc', 'pipeline/jobs/dead-letter', 'SUCCESS', 7.1179999395099e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (7, 2, 'both', 1, 'SUCCESS', 1799181711.404889, 0.00014379000003827969, 1799181711.405413, NULL, '3fb6757030dc', 'pipeline/jobs/dead-letter', 'SUCCESS', 0.00014379000003827969, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (7, 3, 'sign-off', 1, 'SKIPPED', 1799181711.4083824, 4.773999989993172e-05, 1799181711.4087965, NULL, '3fb6757030dc', 'pipeline/jobs/dead-letter', 'SKIPPED', 4.773999989993172e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (7, 4, 'work', 1, 'FAILURE', 1799181711.412214, 6.780999956390588e-05, 1799181711.4137936, '{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.definition.exceptions.PermanentError: no such article\n"}', '3fb6757030dc', 'pipeline/jobs/dead-letter', 'FAILURE', 6.780999956390588e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (9, 1, 'first', 1, 'SUCCESS', 1799181711.45865, 6.965000011405209e-05, 1799181711.4592373, NULL, '3fb6757030dc', 'pipeline/narrow/stopped-stage', 'SUCCESS', 6.965000011405209e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (11, 1, 'first', 1, 'SUCCESS', 1799181711.4957356, 9.064999994734535e-05, 1799181711.4966033, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SUCCESS', 9.064999994734535e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (12, 1, 'first', 1, 'SUCCESS', 1799181711.4958463, 2.3120000150811393e-05, 1799181711.4966033, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SUCCESS', 2.3120000150811393e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (11, 2, 'both', 1, 'SUCCESS', 1799181711.5012937, 0.00013316000058694044, 1799181711.5019257, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SUCCESS', 0.00013316000058694044, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (12, 2, 'both', 1, 'SUCCESS', 1799181711.5014458, 6.064999979571439e-05, 1799181711.5019257, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SUCCESS', 6.064999979571439e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (11, 3, 'sign-off', 1, 'SKIPPED', 1799181711.5056171, 4.438999985723058e-05, 1799181711.5061238, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SKIPPED', 4.438999985723058e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (12, 3, 'sign-off', 1, 'SKIPPED', 1799181711.5057137, 1.1719999747583643e-05, 1799181711.5061238, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SKIPPED', 1.1719999747583643e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (11, 4, 'work', 1, 'SUCCESS', 1799181711.5110826, 6.346999998640968e-05, 1799181711.5118792, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SUCCESS', 6.346999998640968e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (12, 4, 'work', 1, 'SUCCESS', 1799181711.5111766, 3.0029999834368937e-05, 1799181711.5118792, NULL, '3fb6757030dc', 'pipeline/jobs/woken', 'SUCCESS', 3.0029999834368937e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (12, 5, 'last', 0, 'CANCELLED', 1799181711.534606, 0, 1799181711.534606, NULL, NULL, NULL, NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (13, 1, 'first', 1, 'SUCCESS', 1799181711.5853686, 8.701999922777759e-05, 1799181711.5859427, NULL, '3fb6757030dc', 'pipeline/jobs/branch', 'SUCCESS', 8.701999922777759e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (13, 2, 'both', 1, 'POSTPONED', 1799181711.5910504, 0.00017015999947034288, 1799181711.5916872, NULL, '3fb6757030dc', 'pipeline/jobs/branch', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (14, 1, 'first', 1, 'SUCCESS', 1799181711.6242967, 7.173999983933754e-05, 1799181711.624868, NULL, '3fb6757030dc', 'pipeline/jobs/retry', 'SUCCESS', 7.173999983933754e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (14, 2, 'both', 1, 'SUCCESS', 1799181711.6312087, 0.0007711700000072597, 1799181711.6327162, NULL, '3fb6757030dc', 'pipeline/jobs/retry', 'SUCCESS', 0.0007711700000072597, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (14, 3, 'sign-off', 1, 'SKIPPED', 1799181711.6378663, 5.3190000471659005e-05, 1799181711.638386, NULL, '3fb6757030dc', 'pipeline/jobs/retry', 'SKIPPED', 5.3190000471659005e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (14, 4, 'work', 1, 'FAILURE', 1799181711.6424196, 7.18100000085542e-05, 1799181711.6437063, '{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}', '3fb6757030dc', 'pipeline/jobs/retry', NULL, NULL, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (15, 1, 'first', 1, 'SUCCESS', 1799181711.679334, 7.184999958553817e-05, 1799181711.6798577, NULL, '3fb6757030dc', 'pipeline/jobs/dead-worker', 'SUCCESS', 7.184999958553817e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (15, 2, 'both', 1, 'SUCCESS', 1799181711.6843433, 0.00010999000005540438, 1799181711.6848989, NULL, '3fb6757030dc', 'pipeline/jobs/dead-worker', 'SUCCESS', 0.00010999000005540438, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (15, 3, 'sign-off', 1, 'SKIPPED', 1799181711.689046, 5.317999966791831e-05, 1799181711.689515, NULL, '3fb6757030dc', 'pipeline/jobs/dead-worker', 'SKIPPED', 5.317999966791831e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (16, 1, 'first', 1, 'SUCCESS', 1799181711.7238913, 6.570999994437443e-05, 1799181711.7244465, NULL, '3fb6757030dc', 'pipeline/jobs/slot', 'SUCCESS', 6.570999994437443e-05, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (16, 2, 'both', 1, 'SUCCESS', 1799181711.7288888, 0.0001133599998865975, 1799181711.7293923, NULL, '3fb6757030dc', 'pipeline/jobs/slot', 'SUCCESS', 0.0001133599998865975, 0, NULL, '');
INSERT INTO public.ecluse_attempts VALUES (16, 3, 'sign-off', 1, 'SKIPPED', 1799181711.733599, 4.822000028070761e-05, 1799181711.7340827, NULL, '3fb6757030dc', 'pipeline/jobs/slot', 'SKIPPED', 4.822000028070761e-05, 0, NULL, '');
INSERT INTO public.ecluse_claims VALUES ('jobs', 'work', '3fb6757030dc', '', 1, 2, 1, 0, 1799181714.7340827, false);
INSERT INTO public.ecluse_counters VALUES ('flows', '', 'submitted', '', 2, 0);
INSERT INTO public.ecluse_counters VALUES ('flows', 'charge', 'steps', 'SUCCESS', 2, 0.00023578000036650337);
INSERT INTO public.ecluse_counters VALUES ('flows', 'charge', 'calls', '', 2, 0.00023578000036650337);
INSERT INTO public.ecluse_counters VALUES ('flows', 'items:split', 'calls', '', 2, 0.00029380999967543175);
INSERT INTO public.ecluse_counters VALUES ('flows', 'items.paid', 'calls', '', 2, 0.00010544999986450421);
INSERT INTO public.ecluse_counters VALUES ('flows', 'charge:undo', 'calls', '', 1, 9.546000001137145e-05);
INSERT INTO public.ecluse_counters VALUES ('flows', '', 'kept_signals', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'last', 'steps', 'SUCCESS', 1, 6.787999973312253e-05);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'ended', 'SUCCESS', 1, 0.03658437728881836);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'last', 'calls', '', 1, 6.787999973312253e-05);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'steps', 'FAILURE', 1, 6.780999956390588e-05);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'ended', 'FAILURE', 1, 0.03092050552368164);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'dead_letters', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'causes', 'PermanentError', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('narrow', 'first', 'steps', 'SUCCESS', 1, 6.965000011405209e-05);
INSERT INTO public.ecluse_counters VALUES ('narrow', 'first', 'calls', '', 1, 6.965000011405209e-05);
INSERT INTO public.ecluse_counters VALUES ('narrow', '', 'submitted', '', 2, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'steps', 'SUCCESS', 3, 0.00015876999987085583);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'ended', 'CANCELLED', 1, 0.051902055740356445);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'period', '119945447', 3, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'retries', '', 1, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'work', 'calls', '', 5, 0.0002983899994433159);
INSERT INTO public.ecluse_counters VALUES ('jobs', '', 'submitted', '', 10, 0);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'first', 'steps', 'SUCCESS', 9, 0.0006642399985139491);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'first', 'calls', '', 9, 0.0006642399985139491);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'both', 'steps', 'SUCCESS', 8, 0.001572459999806597);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'both', 'calls', '', 9, 0.0017426199992769398);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'sign-off', 'steps', 'SKIPPED', 7, 0.00031508000029134564);
INSERT INTO public.ecluse_counters VALUES ('jobs', 'sign-off', 'calls', '', 8, 0.0003616499998315703);
INSERT INTO public.ecluse_lanes VALUES ('flows', '', -5, 'acme', 0, 0, 1799181711.148261);
INSERT INTO public.ecluse_maps VALUES ('01a2e79636bf09e60718d9b3b2efc78c/2', 1, 'items:split', 1, 1, 1, false, false, 'flows', -5, 0, 0, '', 1799181711.098957);
INSERT INTO public.ecluse_maps VALUES ('01a2e79637287a2896d9dcb16334aca0/2', 3, 'items:split', 1, 1, 0, true, false, 'flows', -5, 0, 0, '', 1799181711.1675692);
INSERT INTO public.ecluse_message_keys VALUES (2, 'signal', 'signal', 'flows');
INSERT INTO public.ecluse_message_keys VALUES (4, 'signal', 'undo', 'flows');
INSERT INTO public.ecluse_messages VALUES (1, '01a2e79636bf09e60718d9b3b2efc78c', 'flows', 'signal', 0, NULL, '0773fc0282f12db3fa089017626142a8', NULL, 'PENDING', 0, 1799181711.049185, NULL, NULL, false, 5, 'acme', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (2, '01a2e79637051d8e32d203eeee0733e4', 'flows', 'signal', NULL, NULL, NULL, NULL, 'PENDING', 0, 1799181711.049185, NULL, NULL, false, 5, 'acme', NULL, NULL, '01a2e79636bf09e60718d9b3b2efc78c/2', 0, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (3, '01a2e79637287a2896d9dcb16334aca0', 'flows', 'undo', 0, NULL, 'e29d0d5e2bf1db67bab2e1af41aab7ad', NULL, 'PENDING', 0, 1799181711.14526, NULL, NULL, false, 5, 'acme', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (4, '01a2e79637432009fe0e0260c7c48569', 'flows', 'undo', NULL, NULL, NULL, NULL, 'CANCELLED', 0, 1799181711.14526, 1799181711.213188, NULL, true, 5, 'acme', NULL, NULL, '01a2e79637287a2896d9dcb16334aca0/2', 0, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (5, '01a2e79637b442ca01a2ace3e3cc1d10', 'jobs', 'finished', 0, NULL, '9f5e4864c2034f3205b044c1518d83d0', NULL, 'SUCCESS', 0, 1799181711.286402, 1799181711.3229864, NULL, true, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (6, '01a2e79637e03e3e47264d23dc4a4b46', 'jobs', 'approval', 0, NULL, 'b26f9b7addd3fe1ed7fad9de04b41014', NULL, 'AWAITING_APPROVAL', 0, 1799181711.32941, NULL, '01a2e796-37fa-7498-8fc3-496cbf5c9a3a', false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (7, '01a2e79638155ee84fae7c658a6770e9', 'jobs', 'dead-letter', 0, NULL, 'fef23a060ce914430a32db71eb1fe8cb', 'k', 'FAILURE', 0, 1799181711.382873, 1799181711.4137936, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (8, '01a2e796384d6b7f4b1af78e6bdc7c95', 'jobs', 'its-key', 0, NULL, 'ecf300bb8e1923969eb4ec91a41d6c35', 'k', 'PENDING', 0, 1799181711.438593, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (9, '01a2e796385773f6cdf7fdc38cc34a08', 'narrow', 'stopped-stage', 0, NULL, '11b100085079c72b6f9fd19fe80edae6', NULL, 'PENDING', 0, 1799181711.448854, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (10, '01a2e79638727eb85ae4331046c5ccee', 'narrow', 'room', 0, NULL, 'c6451b77e8982f9ada1bbe29ac98a675', NULL, 'PENDING', 0, 1799181711.475135, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (11, '01a2e796387a01e97d4ba8c7c0c97c50', 'jobs', 'woken', 0, NULL, 'f9ff21e6f93b5440c20ff2e63d7580c3', NULL, 'PENDING', 0, 1799181711.482615, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (12, '01a2e796387a01e97d4ba8c7c0c97c51', 'jobs', 'woken', 1, NULL, '07cdbb794df933c213a3e4ea9272ec36', NULL, 'CANCELLED', 0, 1799181711.482704, 1799181711.534606, NULL, true, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (13, '01a2e79638ce1435c91b8882b9ee3653', 'jobs', 'branch', 0, NULL, '43d0fdcc5c26efd62aafe68ccdb62679', NULL, 'PENDING', 0, 1799181711.567077, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (14, '01a2e79638f20e527da0e4e5423b6e07', 'jobs', 'retry', 0, NULL, 'f11e2a886512dccc81934dc344c2d574', NULL, 'PENDING', 0, 1799181711.602591, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (15, '01a2e7963929625663a3ebad5f108012', 'jobs', 'dead-worker', 0, NULL, '5c723eb8e6302fa628a252918ba6d95e', NULL, 'PENDING', 0, 1799181711.658459, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (16, '01a2e796395e1939f7f2b6f7b176f885', 'jobs', 'slot', 0, NULL, 'b58e9c658bb8012906c10fe82637abf1', NULL, 'PENDING', 0, 1799181711.710846, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (17, '01a2e796399d27d3afcfb90577b69a7c', 'jobs', 'dispatcher', 0, NULL, '281ae8d182962cc6557d3dda41de32df', NULL, 'PENDING', 0, 1799181711.781858, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (18, '01a2e79639a809b1269b1a71ef8c55bf', 'flows', 'kept-signal', 0, NULL, 'c1346fe0cc16d1bdba125c9c9cc66ab3', NULL, 'PENDING', 0, 1799181711.784736, NULL, NULL, false, 0, '', 1, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_messages VALUES (19, '01a2e79639ab42c5f1830926fff50580', 'jobs', 'callers-transaction', 0, NULL, '03c3aa6b5ddd1f49c7ef54d2b1a5a587', NULL, 'PENDING', 0, 1799181711.788341, NULL, NULL, false, 0, '', NULL, NULL, NULL, NULL, NULL, '', 0, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_missed_signals VALUES ('flows', 'undo', 'items.paid', 1799181711.213188);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/flows/signal', 'flows', 'signal', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/flows/undo', 'flows', 'undo', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/approval', 'jobs', 'approval', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/narrow/stopped-stage', 'narrow', 'stopped-stage', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/woken', 'jobs', 'woken', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/branch', 'jobs', 'branch', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/retry', 'jobs', 'retry', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/dead-worker', 'jobs', 'dead-worker', false);
INSERT INTO public.ecluse_named_workflows VALUES ('pipeline/jobs/slot', 'jobs', 'slot', false);
INSERT INTO public.ecluse_pipeline_changes VALUES (1, 'narrow', 'stage.stopped', 1799181711.444633, NULL, 'last', '{}');
INSERT INTO public.ecluse_pipeline_changes VALUES (2, 'jobs', 'stage.stopped', 1799181711.479744, NULL, 'last', '{}');
INSERT INTO public.ecluse_pipelines VALUES ('narrow', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}', 9999, '[]', 8, '{}', '[]', '');
INSERT INTO public.ecluse_pipelines VALUES ('ticks', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":["yearly"],"timetables":{"yearly":{"cron":"@yearly","time_zone":"UTC","overlap":"allow"}},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}', 10000, '[]', 3, '{}', '[]', '');
INSERT INTO public.ecluse_pipelines VALUES ('flows', true, '{"description":"","enabled":true,"stages":[{"name":"charge","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"charge:undo","kind":"undo","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items:split","kind":"map","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items.paid","kind":"wait","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items.pack","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items:merge","kind":"join","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"charge","kind":"stage","following":"items:split","each":null,"routes":{},"merge":null,"undo":"charge:undo","items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"charge:undo","kind":"undo","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items:split","kind":"map","following":null,"each":"items.paid","routes":{},"merge":"items:merge","undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items.paid","kind":"wait","following":"items.pack","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items.pack","kind":"stage","following":"items:merge","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items:merge","kind":"join","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}', 10000, '[]', 15, '{}', '[]', '');
INSERT INTO public.ecluse_pipelines VALUES ('jobs', true, '{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"both","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"both","kind":"stage","following":"sign-off","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"sign-off","kind":"approval","following":"work","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"work","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}', 9999, '[]', 43, '{}', '[]', '');
INSERT INTO public.ecluse_plans VALUES ('8182d41b099a', '{"stages":[{"name":"first","following":"both"},{"name":"both","following":"sign-off"},{"name":"sign-off","kind":"approval","following":"work"},{"name":"work","following":"last"},{"name":"last"}]}');
INSERT INTO public.ecluse_plans VALUES ('cfe5648b4846', '{"stages":[{"name":"first","following":"last"},{"name":"last"}]}');
INSERT INTO public.ecluse_plans VALUES ('be20ff808a57', '{"stages":[{"name":"first"}]}');
INSERT INTO public.ecluse_plans VALUES ('9bbcd32a514d', '{"stages":[{"name":"charge","following":"items:split","undo":"charge:undo"},{"name":"charge:undo","kind":"undo"},{"name":"items:split","kind":"map","each":"items.paid","merge":"items:merge"},{"name":"items.paid","kind":"wait","following":"items.pack"},{"name":"items.pack","following":"items:merge"},{"name":"items:merge","kind":"join"}]}');
INSERT INTO public.ecluse_queue VALUES (1, 'flows', NULL, 5, 'acme', 'items:split', 1, 0.00020419999964360613, 0, 'joining', '9bbcd32a514d', 'map', 2, NULL, 'pipeline/flows/signal', NULL, 231, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (2, 'flows', NULL, 5, 'acme', 'items.paid', 1, 5.011000030208379e-05, 0, 'listening', '9bbcd32a514d', 'wait', 1, NULL, 'pipeline/flows/signal~745ce616', NULL, 34, 0, false, NULL, 'signal', NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (3, 'flows', NULL, 5, 'acme', 'charge:undo', 0, 9.546000001137145e-05, 0, 'delayed', '9bbcd32a514d', 'undo', 5, NULL, 'pipeline/flows/undo', 1799181723.2563858, 202, 0, false, NULL, NULL, 'CANCELLED', NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (6, 'jobs', NULL, 0, '', 'sign-off', 1, 4.656999954022467e-05, 0, 'awaiting', '8182d41b099a', 'approval', 3, NULL, 'pipeline/jobs/approval', NULL, 54, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (7, 'jobs', 'k', 0, '', 'work', 1, 6.780999956390588e-05, 0, 'dead', '8182d41b099a', 'stage', 4, NULL, 'pipeline/jobs/dead-letter', NULL, 57, 0, false, 'PermanentError', NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (8, 'jobs', 'k', 0, '', '', 0, 0, 0, 'blocked', NULL, '', 0, NULL, NULL, NULL, 27, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (9, 'narrow', NULL, 0, '', 'last', 0, 0, 0, 'ready', 'cfe5648b4846', 'stage', 1, NULL, 'pipeline/narrow/stopped-stage', NULL, 41, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (10, 'narrow', NULL, 0, '', '', 0, 0, 0, 'ready', NULL, '', 0, NULL, NULL, NULL, 24, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (11, 'jobs', NULL, 0, '', 'last', 0, 0, 0, 'ready', '8182d41b099a', 'stage', 4, NULL, 'pipeline/jobs/woken', NULL, 60, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (13, 'jobs', NULL, 0, '', 'both', 0, 0.00017015999947034288, 0, 'delayed', '8182d41b099a', 'stage', 2, NULL, 'pipeline/jobs/branch', 1799181723.5916872, 64, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (14, 'jobs', NULL, 0, '', 'work', 1, 7.18100000085542e-05, 0, 'retrying', '8182d41b099a', 'stage', 4, NULL, 'pipeline/jobs/retry', 1799181726.1433222, 51, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (15, 'jobs', NULL, 0, '', 'work', 0, 0, 0, 'claimed', '8182d41b099a', 'stage', 4, '3fb6757030dc', 'pipeline/jobs/dead-worker', NULL, 57, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (16, 'jobs', NULL, 0, '', 'work', 0, 0, 0, 'claimed', '8182d41b099a', 'stage', 4, '3fb6757030dc', 'pipeline/jobs/slot', NULL, 50, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (17, 'jobs', NULL, 0, '', '', 0, 0, 0, 'ready', NULL, '', 0, NULL, NULL, NULL, 30, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (18, 'flows', NULL, 0, '', '', 0, 0, 0, 'delayed', NULL, '', 0, NULL, NULL, 1799181712.784736, 31, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_queue VALUES (19, 'jobs', NULL, 0, '', '', 0, 0, 0, 'ready', NULL, '', 0, NULL, NULL, NULL, 40, 0, false, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.ecluse_schedules VALUES ('ticks', 'yearly', '@yearly', 'UTC', false, 1830297600, 'allow', true, '{"wait":"tick","ran":[]}', NULL, NULL, NULL);
INSERT INTO public.ecluse_signals VALUES ('flows', 'kept signal', 'items.paid', '6d9695b0f6f0de8c737c15a199b16580', 'null', 1799181711.277238, NULL, false, NULL);
INSERT INTO public.ecluse_stages VALUES ('ticks', '', false, 0, NULL, '{}', 0, 0, NULL, 0, 0, 0, '{}', NULL);
INSERT INTO public.ecluse_stages VALUES ('narrow', 'first', false, 0, 6.965000011405209e-05, '{"-55":1}', 0, 0, NULL, 0, 0, 0, '{}', NULL);
INSERT INTO public.ecluse_stages VALUES ('narrow', '', false, 0, NULL, '{}', 10, 0, NULL, 0, 0, 0, '{"ready":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('flows', '', false, 0, NULL, '{}', 0, 0, NULL, 0, 0, 0, '{}', NULL);
INSERT INTO public.ecluse_stages VALUES ('jobs', '', false, 0, NULL, '{}', 16, 0, NULL, 0, 0, 0, '{"blocked":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('flows', 'charge', false, 0, 0.00011789000018325169, '{"-52":2}', 0, 0, NULL, 0, 0, 0, '{}', NULL);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'first', false, 0, 7.380444427932767e-05, '{"-53":1,"-54":3,"-55":4,"-61":1}', 0, 0, NULL, 0, 0, 0, '{}', NULL);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'both', false, 0, 0.00019362444436410442, '{"-52":3,"-51":2,"-56":1,"-50":1,"-41":1,"-53":1}', 0, 0, NULL, 0, 0, 0, '{"delayed":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('flows', 'items.paid', false, 0, 5.2724999932252103e-05, '{"-57":1,"-56":1}', 0, 0, NULL, 0, 0, 0, '{"listening":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('flows', 'items:split', false, 0, 0.00014690499983771588, '{"-49":1,"-54":1}', 0, 0, NULL, 0, 0, 0, '{"joining":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('flows', 'charge:undo', false, 0, 9.546000001137145e-05, '{"-53":1}', 0, 0, NULL, 0, 0, 0, '{"delayed":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'sign-off', false, 0, 4.520624997894629e-05, '{"-56":1,"-57":5,"-58":1,"-65":1}', 0, 0, NULL, 0, 0, 0, '{"awaiting":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'work', false, 0, 5.9677999888663184e-05, '{"-56":2,"-55":2,"-60":1}', 0, 0, NULL, 0, 0, 0, '{"claimed":2,"retrying":1,"dead":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('jobs', 'last', true, 0, 6.787999973312253e-05, '{"-55":1}', 0, 0, NULL, 0, 0, 0, '{"ready":1}', NULL);
INSERT INTO public.ecluse_stages VALUES ('narrow', 'last', true, 0, NULL, '{}', 0, 0, NULL, 0, 0, 0, '{"ready":1}', NULL);
INSERT INTO public.ecluse_values VALUES (1, 'payload', '{"wait":"signal","ran":["before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (1, 'undo charge', '["charge",0,"{}","{}","{\"wait\":\"signal\",\"ran\":[]}","{\"wait\":\"signal\",\"ran\":[\"before\"]}",""]', NULL);
INSERT INTO public.ecluse_values VALUES (1, 'choices', '{"items:split":"split"}', NULL);
INSERT INTO public.ecluse_values VALUES (1, 'digests', '{"items:split":"21b576ba36fa330259b0cd4bf4f37d82"}', NULL);
INSERT INTO public.ecluse_values VALUES (1, 'bound', '["items:split"]', NULL);
INSERT INTO public.ecluse_values VALUES (2, 'payload', '{"wait":"signal","ran":["before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'choices', '{"items:split":"split"}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'digests', '{"items:split":"ac4a9029f96c2daad8203ed43894799f"}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'bound', '["items:split"]', NULL);
INSERT INTO public.ecluse_values VALUES (4, 'payload', '{"wait":"undo","ran":["before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'cause', '["items:split",1,null,""]', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'payload', '{"wait":"undo","ran":[]}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'received', '{"wait":"undo","ran":["before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'undo charge', '{}', NULL);
INSERT INTO public.ecluse_values VALUES (3, 'restart', '["charge",0,"{}","{}","","",""]', NULL);
INSERT INTO public.ecluse_values VALUES (5, 'payload', '{"wait":"finished","ran":["before","before","before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (6, 'payload', '{"wait":"approval","ran":["before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (7, 'payload', '{"wait":"dead letter","ran":["before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (8, 'payload', '{"wait":"its key","ran":[]}', NULL);
INSERT INTO public.ecluse_values VALUES (9, 'payload', '{"wait":"stopped stage","ran":["before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (10, 'payload', '{"wait":"room","ran":[]}', NULL);
INSERT INTO public.ecluse_values VALUES (11, 'payload', '{"wait":"woken","ran":["before","before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (12, 'payload', '{"wait":"cancelled","ran":["before","before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (13, 'payload', '{"wait":"branch","ran":["before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (13, 'branches', '{"quick":["\"before\"",{},[]]}', NULL);
INSERT INTO public.ecluse_values VALUES (14, 'payload', '{"wait":"retry","ran":["before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (15, 'payload', '{"wait":"dead worker","ran":["before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (16, 'payload', '{"wait":"slot","ran":["before","before","before"]}', NULL);
INSERT INTO public.ecluse_values VALUES (17, 'payload', '{"wait":"dispatcher","ran":[]}', NULL);
INSERT INTO public.ecluse_values VALUES (18, 'payload', '{"wait":"kept signal","ran":[]}', NULL);
INSERT INTO public.ecluse_values VALUES (19, 'payload', '{"wait":"caller''s transaction","ran":[]}', NULL);
INSERT INTO public.ecluse_version VALUES ('0022');
INSERT INTO public.ecluse_workers VALUES ('3fb6757030dc', '{"jobs":{"stages":["first","both","sign-off","work","last"],"plan":["first","both","sign-off","work","last"]},"narrow":{"stages":["first","last"],"plan":["first","last"]},"ticks":{"stages":["first"],"plan":["first"]},"flows":{"stages":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"],"plan":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"]}}', 1799181714.093244, 1799181709.432798);
INSERT INTO workflow.workflow_changes VALUES ('acme', 1, 'person.changed', 1799181706.184961, NULL, NULL, 'ana', '{"before":null,"after":{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 2, 'person.changed', 1799181706.185082, NULL, NULL, 'bob', '{"before":null,"after":{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 3, 'person.changed', 1799181706.185089, NULL, NULL, 'cleo', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 4, 'person.changed', 1799181706.185093, NULL, NULL, 'dan', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 5, 'person.changed', 1799181706.185097, NULL, NULL, 'eve', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 6, 'person.changed', 1799181706.1851, NULL, NULL, 'hana', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 7, 'person.changed', 1799181706.185104, NULL, NULL, 'root', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 8, 'person.changed', 1799181706.185107, NULL, NULL, 'b1', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 9, 'person.changed', 1799181706.185111, NULL, NULL, 'b2', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 10, 'person.changed', 1799181706.185115, NULL, NULL, 'b3', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 11, 'person.changed', 1799181706.185119, NULL, NULL, 'lea', '{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 12, 'circuit.published', 1799181706.191663, NULL, NULL, 'manager', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 13, 'circuit.published', 1799181706.198179, NULL, NULL, 'board', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 14, 'circuit.published', 1799181706.202031, NULL, NULL, 'two', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 15, 'circuit.published', 1799181706.205624, NULL, NULL, 'deadline', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 16, 'circuit.published', 1799181706.208902, NULL, NULL, 'reminder', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 17, 'circuit.published', 1799181706.212145, NULL, NULL, 'legal', '{"before":null,"after":{"version":1}}');
INSERT INTO workflow.workflow_changes VALUES ('acme', 18, 'person.changed', 1799181710.836366, NULL, NULL, 'lea', '{"before":{"active":true},"after":{"active":false}}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e796-23cb-70af-ae2b-256728f939c6', 'acme', 'manager', 1, 'E', NULL, false, true, '2027-01-05 20:41:46.189448+00', NULL, false, NULL, '{}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e796-23d4-7243-ac06-4a6adc8b7b85', 'acme', 'board', 1, 'E', NULL, false, true, '2027-01-05 20:41:46.19726+00', NULL, false, NULL, '{}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e796-23d8-7043-af53-770b32853ad1', 'acme', 'two', 1, 'E', NULL, false, true, '2027-01-05 20:41:46.200944+00', NULL, false, NULL, '{}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e796-23db-7e76-af2b-2d694fe8c03e', 'acme', 'deadline', 1, 'E', NULL, false, true, '2027-01-05 20:41:46.204805+00', NULL, false, NULL, '{}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e796-23df-7350-ae8d-f0a0e061dee1', 'acme', 'reminder', 1, 'E', NULL, false, true, '2027-01-05 20:41:46.208086+00', NULL, false, NULL, '{}');
INSERT INTO workflow.workflow_definitions VALUES ('01a2e796-23e2-7733-a680-508040f6ae37', 'acme', 'legal', 1, 'E', NULL, false, true, '2027-01-05 20:41:46.211387+00', NULL, false, NULL, '{}');
INSERT INTO workflow.workflow_directories VALUES ('acme', '01a2e796-35e9-7fd1-9287-3484bb7ff8ed', NULL, NULL, false, NULL);
INSERT INTO workflow.workflow_events VALUES ('acme', 1, '01a2e796-29df-7350-afbb-88fb3fa1f6fd', 'approval.started', '2027-01-05 20:41:47.742963+00', 'ana', NULL, '{"entity_type":"E","entity_id":"own directory","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 2, '01a2e796-29df-7350-afbb-88fb3fa1f6fd', 'step.assigned', '2027-01-05 20:41:47.848969+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 3, '01a2e796-29df-7350-afbb-88fb3fa1f6fd', 'step.approved', '2027-01-05 20:41:47.891031+00', 'bob', NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.042062,"action_id":"01a2e796-2a73-7326-be97-a255efcbb7bf"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 4, '01a2e796-29df-7350-afbb-88fb3fa1f6fd', 'step.assigned', '2027-01-05 20:41:47.917587+00', NULL, NULL, '{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 5, '01a2e796-30f9-7bce-be30-07965200e8ff', 'approval.started', '2027-01-05 20:41:49.560782+00', 'ana', NULL, '{"entity_type":"E","entity_id":"closed","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 6, '01a2e796-30f9-7bce-be30-07965200e8ff', 'step.assigned', '2027-01-05 20:41:49.609833+00', NULL, NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 7, '01a2e796-30f9-7bce-be30-07965200e8ff', 'step.rejected', '2027-01-05 20:41:49.635433+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.0256,"action_id":"01a2e796-3143-7a95-8363-b6711f043a01"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 8, '01a2e796-30f9-7bce-be30-07965200e8ff', 'approval.closed', '2027-01-05 20:41:49.655946+00', 'bob', NULL, '{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"approved_by":[],"reason_code":"step_rejected","reason_values":{"actor":"bob","step":{"code":"step","values":{"number":1,"name":"Direct_Manager"}}}}');
INSERT INTO workflow.workflow_events VALUES ('acme', 9, '01a2e796-3160-7d2e-a6a7-d65efc8de286', 'approval.started', '2027-01-05 20:41:49.664594+00', 'ana', NULL, '{"entity_type":"E","entity_id":"person","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 10, '01a2e796-3160-7d2e-a6a7-d65efc8de286', 'step.assigned', '2027-01-05 20:41:49.767045+00', NULL, NULL, '{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 11, '01a2e796-31dd-7187-8850-49cd3ca40343', 'approval.started', '2027-01-05 20:41:49.788988+00', 'ana', NULL, '{"entity_type":"E","entity_id":"reminder","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 12, '01a2e796-31dd-7187-8850-49cd3ca40343', 'step.assigned', '2027-01-05 20:41:49.979119+00', NULL, NULL, '{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 13, '01a2e796-32a9-7af4-96be-d7a463562143', 'approval.started', '2027-01-05 20:41:49.993501+00', 'ana', NULL, '{"entity_type":"E","entity_id":"quorum","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 14, '01a2e796-32a9-7af4-96be-d7a463562143', 'step.assigned', '2027-01-05 20:41:50.188021+00', NULL, NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"assignees":["b1","b2","b3"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 15, '01a2e796-32a9-7af4-96be-d7a463562143', 'step.voted', '2027-01-05 20:41:50.198042+00', 'b1', NULL, '{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}],"waited":0.010021,"action_id":"01a2e796-3376-7476-bbca-1967311513cd"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 16, '01a2e796-3385-7a73-8f72-a6683278c075', 'approval.started', '2027-01-05 20:41:50.213479+00', 'ana', NULL, '{"entity_type":"E","entity_id":"delegate","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 17, '01a2e796-3385-7a73-8f72-a6683278c075', 'step.assigned', '2027-01-05 20:41:50.399234+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 18, '01a2e796-3385-7a73-8f72-a6683278c075', 'step.delegated', '2027-01-05 20:41:50.417721+00', 'bob', NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"to":"eve","approved_by":[],"action_id":"01a2e796-3451-7f34-8bea-a4c8d7b0e261"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 19, '01a2e796-3385-7a73-8f72-a6683278c075', 'step.assigned', '2027-01-05 20:41:50.429837+00', NULL, NULL, '{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["eve"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 20, '01a2e796-3463-78a6-a4f4-cae81a487422', 'approval.started', '2027-01-05 20:41:50.435308+00', 'ana', NULL, '{"entity_type":"E","entity_id":"signalled","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 21, '01a2e796-3463-78a6-a4f4-cae81a487422', 'step.assigned', '2027-01-05 20:41:50.609564+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 22, '01a2e796-3463-78a6-a4f4-cae81a487422', 'step.approved', '2027-01-05 20:41:50.686855+00', 'bob', NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.077291,"action_id":"e74b390e-60ab-46de-8195-f4e483bd45ee"}');
INSERT INTO workflow.workflow_events VALUES ('acme', 23, '01a2e796-3463-78a6-a4f4-cae81a487422', 'step.assigned', '2027-01-05 20:41:50.686855+00', NULL, NULL, '{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 24, '01a2e796-3572-767c-9f8d-141cf1cb8d46', 'approval.started', '2027-01-05 20:41:50.706307+00', 'ana', NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 25, '01a2e796-3572-767c-9f8d-141cf1cb8d46', 'step.assigned', '2027-01-05 20:41:50.819599+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"assignees":["lea"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 26, '01a2e796-3572-767c-9f8d-141cf1cb8d46', 'step.unassigned', '2027-01-05 20:41:51.031485+00', NULL, NULL, '{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"approved_by":[],"reason_code":"nobody_eligible","reason_values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}}');
INSERT INTO workflow.workflow_events VALUES ('acme', 27, '01a2e796-37fa-7498-8fc3-496cbf5c9a3a', 'approval.started', '2027-01-05 20:41:51.354132+00', 'ana', NULL, '{"entity_type":"E","entity_id":"01a2e79637e03e3e47264d23dc4a4b46","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 28, '01a2e796-37fa-7498-8fc3-496cbf5c9a3a', 'step.assigned', '2027-01-05 20:41:51.377282+00', NULL, NULL, '{"entity_type":"E","entity_id":"01a2e79637e03e3e47264d23dc4a4b46","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 29, '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6', 'approval.started', '2027-01-05 20:41:51.538349+00', 'ana', NULL, '{"entity_type":"E","entity_id":"deadline","status":"PENDING","approved_by":[]}');
INSERT INTO workflow.workflow_events VALUES ('acme', 30, '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6', 'step.assigned', '2027-01-05 20:41:51.553302+00', NULL, NULL, '{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-30f9-7bce-be30-07965200e8ff', 'acme', '01a2e796-23cb-70af-ae2b-256728f939c6', 'E', 'closed', 'ana', 'ana', NULL, '{}', 'REJECTED', NULL, NULL, false, false, '2027-01-05 20:41:49.560782+00', '2027-01-05 20:41:49.655946+00', 4, NULL, NULL, 1799181709.560782, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-3160-7d2e-a6a7-d65efc8de286', 'acme', '01a2e796-23cb-70af-ae2b-256728f939c6', 'E', 'person', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-05 20:41:49.664594+00', NULL, 2, NULL, NULL, 1799181709.664594, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-31dd-7187-8850-49cd3ca40343', 'acme', '01a2e796-23df-7350-ae8d-f0a0e061dee1', 'E', 'reminder', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-05 20:41:49.788988+00', NULL, 2, NULL, NULL, 1799181709.788988, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-32a9-7af4-96be-d7a463562143', 'acme', '01a2e796-23d4-7243-ac06-4a6adc8b7b85', 'E', 'quorum', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-05 20:41:49.993501+00', NULL, 3, NULL, NULL, 1799181709.993501, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-3385-7a73-8f72-a6683278c075', 'acme', '01a2e796-23cb-70af-ae2b-256728f939c6', 'E', 'delegate', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-05 20:41:50.213479+00', NULL, 4, NULL, NULL, 1799181710.213479, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-3463-78a6-a4f4-cae81a487422', 'acme', '01a2e796-23d8-7043-af53-770b32853ad1', 'E', 'signalled', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-05 20:41:50.435308+00', NULL, 4, NULL, NULL, 1799181710.435308, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-3572-767c-9f8d-141cf1cb8d46', 'acme', '01a2e796-23e2-7733-a680-508040f6ae37', 'E', 'nobody eligible', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, true, true, '2027-01-05 20:41:50.706307+00', NULL, 3, NULL, NULL, 1799181710.706307, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-37fa-7498-8fc3-496cbf5c9a3a', 'acme', '01a2e796-23cb-70af-ae2b-256728f939c6', 'E', '01a2e79637e03e3e47264d23dc4a4b46', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, NULL, false, false, '2027-01-05 20:41:51.354132+00', NULL, 2, NULL, NULL, 1799181711.354132, NULL, 1, NULL, NULL, NULL, NULL, 'jobs', '01a2e79637e03e3e47264d23dc4a4b46', 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-38b2-7a99-b09a-2f6bae1c5fc6', 'acme', '01a2e796-23db-7e76-af2b-2d694fe8c03e', 'E', 'deadline', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 1, '2027-01-05 20:42:03.553302+00', false, false, '2027-01-05 20:41:51.538349+00', NULL, 2, NULL, NULL, 1799181711.538349, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-29df-7350-afbb-88fb3fa1f6fd', 'acme', '01a2e796-23d8-7043-af53-770b32853ad1', 'E', 'own directory', 'ana', 'ana', NULL, '{}', 'IN_PROGRESS', 2, NULL, false, false, '2027-01-05 20:41:47.742963+00', NULL, 4, NULL, NULL, 1799181711.574152, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-39ae-75ec-9088-25b50c7151c7', 'acme', '01a2e796-23cb-70af-ae2b-256728f939c6', 'E', 'stored decision', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-05 20:41:51.790265+00', NULL, 0, '[{"id":"01a2e796-39b1-754d-87cb-e1d2fd4bc6fd","at":"2027-01-05T20:41:51.793083Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null,"review":null,"revision":1,"data":null,"seat":null,"title":null,"by_machine":false,"facts":{"people":{"ana":{"name":null,"email":null,"manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"},"bob":{"name":null,"email":null,"manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}},"departments":{},"holders":{},"absences":{}}}]', 1799181713.793083, 1799181711.790265, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_instances VALUES ('01a2e796-39bb-7898-a614-4801eb2f359e', 'acme', '01a2e796-23cb-70af-ae2b-256728f939c6', 'E', 'unstarted', 'ana', 'ana', NULL, '{}', 'PENDING', 1, NULL, false, false, '2027-01-05 20:41:51.803367+00', NULL, 0, NULL, 1799181711.803367, 1799181711.803367, NULL, 1, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, false, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-29df-7350-afbb-88fb3fa1f6fd', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-29df-7350-afbb-88fb3fa1f6fd', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2e796-29df-7350-afbb-88fb3fa1f6fd', 2, 101799181707917587);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-30f9-7bce-be30-07965200e8ff', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-30f9-7bce-be30-07965200e8ff', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-3160-7d2e-a6a7-d65efc8de286', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-3160-7d2e-a6a7-d65efc8de286', 1, 101799181709767045);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-31dd-7187-8850-49cd3ca40343', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-31dd-7187-8850-49cd3ca40343', 1, 101799181709979119);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-32a9-7af4-96be-d7a463562143', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b2', '01a2e796-32a9-7af4-96be-d7a463562143', 1, 101799181710188021);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b3', '01a2e796-32a9-7af4-96be-d7a463562143', 1, 101799181710188021);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'b1', '01a2e796-32a9-7af4-96be-d7a463562143', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-3385-7a73-8f72-a6683278c075', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-3385-7a73-8f72-a6683278c075', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'eve', '01a2e796-3385-7a73-8f72-a6683278c075', 1, 101799181710399234);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-3463-78a6-a4f4-cae81a487422', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-3463-78a6-a4f4-cae81a487422', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'hana', '01a2e796-3463-78a6-a4f4-cae81a487422', 2, 101799181710686855);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-3572-767c-9f8d-141cf1cb8d46', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'lea', '01a2e796-3572-767c-9f8d-141cf1cb8d46', 1, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-37fa-7498-8fc3-496cbf5c9a3a', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-37fa-7498-8fc3-496cbf5c9a3a', 1, 101799181711377282);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'bob', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6', 1, 1799181723553302);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-39ae-75ec-9088-25b50c7151c7', NULL, NULL);
INSERT INTO workflow.workflow_participants VALUES ('acme', 'ana', '01a2e796-39bb-7898-a614-4801eb2f359e', NULL, NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'ana', '{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"}', 'ana@example.com');
INSERT INTO workflow.workflow_people VALUES ('acme', 'bob', '{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}', 'bob@example.com');
INSERT INTO workflow.workflow_people VALUES ('acme', 'cleo', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"cleo"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'dan', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"dan"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'eve', '{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"eve"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'hana', '{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"hana"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'root', '{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"root"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'b1', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b1"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'b2', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b2"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'b3', '{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b3"}', NULL);
INSERT INTO workflow.workflow_people VALUES ('acme', 'lea', '{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"attributes":{},"language":null,"calendar":null,"id":"lea"}', NULL);
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b1', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'lea', 'LEGAL');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b2', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'hana', 'HR_MANAGER');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'b3', 'BOARD');
INSERT INTO workflow.workflow_roles VALUES ('acme', 'root', 'WORKFLOW_ADMIN');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23cb-70af-ae2b-256728f939c6', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23d4-7243-ac06-4a6adc8b7b85', 1, 'Role', 'ROLE', false, 'STOP', '{"role":"BOARD","quorum":2}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23d8-7043-af53-770b32853ad1', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23d8-7043-af53-770b32853ad1', 2, 'Hr_Manager', 'HR_MANAGER', false, 'STOP', '{}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23db-7e76-af2b-2d694fe8c03e', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"due_in":"PT12S"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23df-7350-ae8d-f0a0e061dee1', 1, 'Direct_Manager', 'DIRECT_MANAGER', false, 'STOP', '{"remind_every":"P30D"}');
INSERT INTO workflow.workflow_step_definitions VALUES ('01a2e796-23e2-7733-a680-508040f6ae37', 1, 'Legal', 'ROLE', false, 'STOP', '{"role":"LEGAL"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-29df-7350-afbb-88fb3fa1f6fd', 1, 'Direct_Manager', 'APPROVED', '2027-01-05 20:41:47.848969+00', NULL, 'bob', '2027-01-05 20:41:47.891031+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-05T20:41:47.891031Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-29df-7350-afbb-88fb3fa1f6fd', 2, 'Hr_Manager', 'PENDING', '2027-01-05 20:41:47.917587+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-30f9-7bce-be30-07965200e8ff', 1, 'Direct_Manager', 'REJECTED', '2027-01-05 20:41:49.609833+00', NULL, 'bob', '2027-01-05 20:41:49.635433+00', NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-3160-7d2e-a6a7-d65efc8de286', 1, 'Direct_Manager', 'PENDING', '2027-01-05 20:41:49.767045+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-31dd-7187-8850-49cd3ca40343', 1, 'Direct_Manager', 'PENDING', '2027-01-05 20:41:49.979119+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1,"remind_at":"2027-02-04T20:41:49.979119Z"}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-32a9-7af4-96be-d7a463562143', 1, 'Role', 'PENDING', '2027-01-05 20:41:50.188021+00', NULL, NULL, NULL, NULL, '{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-05T20:41:50.198042Z","authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}]}],"votes_needed":2}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-3385-7a73-8f72-a6683278c075', 1, 'Direct_Manager', 'PENDING', '2027-01-05 20:41:50.399234+00', NULL, NULL, NULL, NULL, '{"assignees":["eve"],"votes_needed":1,"delegations":[{"giver":"bob","to":"eve","whole":true}],"acting_for":{"eve":"bob"},"seats":{"eve":["","bob"]},"proxies":["eve"]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-3463-78a6-a4f4-cae81a487422', 1, 'Direct_Manager', 'APPROVED', '2027-01-05 20:41:50.609564+00', NULL, 'bob', '2027-01-05 20:41:50.686855+00', NULL, '{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-05T20:41:50.686855Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-3463-78a6-a4f4-cae81a487422', 2, 'Hr_Manager', 'PENDING', '2027-01-05 20:41:50.686855+00', NULL, NULL, NULL, NULL, '{"assignees":["hana"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-3572-767c-9f8d-141cf1cb8d46', 1, 'Legal', 'PENDING', '2027-01-05 20:41:50.819599+00', NULL, NULL, NULL, NULL, '{"reason":{"code":"nobody_eligible","values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}},"awaited":["lea"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-37fa-7498-8fc3-496cbf5c9a3a', 1, 'Direct_Manager', 'PENDING', '2027-01-05 20:41:51.377282+00', NULL, NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-38b2-7a99-b09a-2f6bae1c5fc6', 1, 'Direct_Manager', 'PENDING', '2027-01-05 20:41:51.553302+00', '2027-01-05 20:42:03.553302+00', NULL, NULL, NULL, '{"assignees":["bob"],"votes_needed":1}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-39ae-75ec-9088-25b50c7151c7', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_step_instances VALUES ('01a2e796-39bb-7898-a614-4801eb2f359e', 1, 'Direct_Manager', 'PENDING', NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', '', 0, 0, NULL, 0, NULL);
INSERT INTO workflow.workflow_subscriptions VALUES ('ecluse:pipelines', 'acme', 30, 0, NULL, 1799181711.635573, '01a2e796-390f-7663-833a-584495a8ffb0');
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'manager', 'Direct_Manager', '', 'rejected', 1, 0.0256);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'manager', 'Direct_Manager', '', 'rejected', 1, 0.0256);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', '', '', 'bob', 'rejected', 1, 0.0256);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', '', '', 'bob', 'rejected', 1, 0.0256);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'manager', '', '', 'rejected', 1, 0.095164);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'manager', '', '', 'rejected', 1, 0.095164);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'reminder', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'reminder', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'reminder', 'Direct_Manager', '', 'waiting', 1, 1799181709);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'board', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'board', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'board', 'Role', '', 'waiting', 1, 1799181710);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', '', '', 'b1', 'approved', 1, 0.010021);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', '', '', 'b1', 'approved', 1, 0.010021);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'two', '', '', 'started', 2, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'two', '', '', 'started', 2, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'two', 'Direct_Manager', '', 'approved', 2, 0.119353);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'two', 'Direct_Manager', '', 'approved', 2, 0.119353);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', '', '', 'bob', 'approved', 2, 0.119353);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', '', '', 'bob', 'approved', 2, 0.119353);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'two', 'Direct_Manager', '', 'waiting', 0, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'two', 'Hr_Manager', '', 'waiting', 2, 3598363417);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'legal', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'legal', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'legal', 'Legal', '', 'waiting', 1, 1799181710);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'manager', '', '', 'started', 4, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'manager', '', '', 'started', 4, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'manager', 'Direct_Manager', '', 'waiting', 3, 5397545130);
INSERT INTO workflow.workflow_tallies VALUES ('acme', '2027-01-05', 'deadline', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'month 2027-01', 'deadline', '', '', 'started', 1, 0);
INSERT INTO workflow.workflow_tallies VALUES ('acme', 'now', 'deadline', 'Direct_Manager', '', 'waiting', 1, 1799181711);
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:own', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:directory', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dir', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:direc', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:direct', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:two', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:director', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:directo', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dire', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:bob', '01a2e796-29df-7350-afbb-88fb3fa1f6fd');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e796-30f9-7bce-be30-07965200e8ff');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:clo', '01a2e796-30f9-7bce-be30-07965200e8ff');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:close', '01a2e796-30f9-7bce-be30-07965200e8ff');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:closed', '01a2e796-30f9-7bce-be30-07965200e8ff');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:clos', '01a2e796-30f9-7bce-be30-07965200e8ff');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:bob', '01a2e796-30f9-7bce-be30-07965200e8ff');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e796-3160-7d2e-a6a7-d65efc8de286');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:person', '01a2e796-3160-7d2e-a6a7-d65efc8de286');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:perso', '01a2e796-3160-7d2e-a6a7-d65efc8de286');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:pers', '01a2e796-3160-7d2e-a6a7-d65efc8de286');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:per', '01a2e796-3160-7d2e-a6a7-d65efc8de286');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:remi', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:remind', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:reminder', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:rem', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:remin', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:reminder', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:reminde', '01a2e796-31dd-7187-8850-49cd3ca40343');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:board', '01a2e796-32a9-7af4-96be-d7a463562143');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quor', '01a2e796-32a9-7af4-96be-d7a463562143');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quorum', '01a2e796-32a9-7af4-96be-d7a463562143');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quoru', '01a2e796-32a9-7af4-96be-d7a463562143');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:quo', '01a2e796-32a9-7af4-96be-d7a463562143');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:b1', '01a2e796-32a9-7af4-96be-d7a463562143');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:delega', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dele', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:delegat', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:del', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deleg', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:delegate', '01a2e796-3385-7a73-8f72-a6683278c075');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signalled', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signall', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signalle', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:two', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:sign', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:sig', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signa', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:signal', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'decided:bob', '01a2e796-3463-78a6-a4f4-cae81a487422');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligibl', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligible', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nobody', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligi', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nobod', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eligib', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nob', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:nobo', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:eli', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:elig', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:legal', '01a2e796-3572-767c-9f8d-141cf1cb8d46');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:01a2e79637e03e3e47264d23dc4a4b46', '01a2e796-37fa-7498-8fc3-496cbf5c9a3a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e796-37fa-7498-8fc3-496cbf5c9a3a');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadl', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dead', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadlin', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:deadline', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadline', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deadli', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dea', '01a2e796-38b2-7a99-b09a-2f6bae1c5fc6');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decision', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:store', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:sto', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decisio', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decisi', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:stor', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:deci', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:decis', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:dec', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:stored', '01a2e796-39ae-75ec-9088-25b50c7151c7');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'circuit:manager', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:uns', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unst', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstarte', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstar', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unsta', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstarted', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_terms VALUES ('acme', 'word:unstart', '01a2e796-39bb-7898-a614-4801eb2f359e');
INSERT INTO workflow.workflow_totals VALUES ('acme', 30, 9, 3, 145, 3, 3, 3, 3, 3, 3, 3, 3, 0);
SELECT pg_catalog.setval('public.ecluse_bulk_actions_id_seq', 1, false);
SELECT pg_catalog.setval('public.ecluse_hints_id_seq', 1, false);
SELECT pg_catalog.setval('public.ecluse_messages_seq_seq', 19, true);
SELECT pg_catalog.setval('public.ecluse_pipeline_changes_id_seq', 2, true);
ALTER TABLE ONLY public.ecluse_api_keys
    ADD CONSTRAINT ecluse_api_keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.ecluse_arrivals
    ADD CONSTRAINT ecluse_arrivals_pkey PRIMARY KEY (pipeline, first_seq);
ALTER TABLE ONLY public.ecluse_attempts
    ADD CONSTRAINT ecluse_attempts_pkey PRIMARY KEY (seq, version);
ALTER TABLE ONLY public.ecluse_budgets
    ADD CONSTRAINT ecluse_budgets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ecluse_bulk_actions
    ADD CONSTRAINT ecluse_bulk_actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_bulk_slices
    ADD CONSTRAINT ecluse_bulk_slices_pkey PRIMARY KEY (action, phase, first);
ALTER TABLE ONLY public.ecluse_claims
    ADD CONSTRAINT ecluse_claims_pkey PRIMARY KEY (pipeline, stage, worker);
ALTER TABLE ONLY public.ecluse_counters
    ADD CONSTRAINT ecluse_counters_pkey PRIMARY KEY (pipeline, stage, kind, label);
ALTER TABLE ONLY public.ecluse_hints
    ADD CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_idempotency_keys
    ADD CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, key);
ALTER TABLE ONLY public.ecluse_inputs
    ADD CONSTRAINT ecluse_inputs_pkey PRIMARY KEY (seq, stage);
ALTER TABLE ONLY public.ecluse_items
    ADD CONSTRAINT ecluse_items_pkey PRIMARY KEY (map, first);
ALTER TABLE ONLY public.ecluse_key_starts
    ADD CONSTRAINT ecluse_key_starts_pkey PRIMARY KEY (pipeline, stage, fairness_key);
ALTER TABLE ONLY public.ecluse_lanes
    ADD CONSTRAINT ecluse_lanes_pkey PRIMARY KEY (pipeline, stage, rank, fairness_key);
ALTER TABLE ONLY public.ecluse_maps
    ADD CONSTRAINT ecluse_maps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_message_keys
    ADD CONSTRAINT ecluse_message_keys_pkey PRIMARY KEY (seq, kind, key);
ALTER TABLE ONLY public.ecluse_messages
    ADD CONSTRAINT ecluse_messages_id_key UNIQUE (id);
ALTER TABLE ONLY public.ecluse_messages
    ADD CONSTRAINT ecluse_messages_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.ecluse_missed_signals
    ADD CONSTRAINT ecluse_missed_signals_pkey PRIMARY KEY (pipeline, key, stage);
ALTER TABLE ONLY public.ecluse_named_workflows
    ADD CONSTRAINT ecluse_named_workflows_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_notices
    ADD CONSTRAINT ecluse_notices_pkey PRIMARY KEY (seq, subscriber, version);
ALTER TABLE ONLY public.ecluse_pipeline_changes
    ADD CONSTRAINT ecluse_pipeline_changes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_pipeline_webhooks
    ADD CONSTRAINT ecluse_pipeline_webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_pipelines
    ADD CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.ecluse_plans
    ADD CONSTRAINT ecluse_plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_queue
    ADD CONSTRAINT ecluse_queue_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.ecluse_reservations
    ADD CONSTRAINT ecluse_reservations_pkey PRIMARY KEY (budget, place, worker);
ALTER TABLE ONLY public.ecluse_retired_workflows
    ADD CONSTRAINT ecluse_retired_workflows_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_round_values
    ADD CONSTRAINT ecluse_round_values_pkey PRIMARY KEY (seq, round);
ALTER TABLE ONLY public.ecluse_schedules
    ADD CONSTRAINT ecluse_schedules_pkey PRIMARY KEY (pipeline, name);
ALTER TABLE ONLY public.ecluse_secret_fields
    ADD CONSTRAINT ecluse_secret_fields_pkey PRIMARY KEY (pipeline, name);
ALTER TABLE ONLY public.ecluse_sessions
    ADD CONSTRAINT ecluse_sessions_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.ecluse_shared_values
    ADD CONSTRAINT ecluse_shared_values_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ecluse_sign_in_codes
    ADD CONSTRAINT ecluse_sign_in_codes_pkey PRIMARY KEY (tenant, person, slot);
ALTER TABLE ONLY public.ecluse_signals
    ADD CONSTRAINT ecluse_signals_pkey PRIMARY KEY (pipeline, key, stage, digest);
ALTER TABLE ONLY public.ecluse_stages
    ADD CONSTRAINT ecluse_stages_pkey PRIMARY KEY (pipeline, name);
ALTER TABLE ONLY public.ecluse_temporal_schedules
    ADD CONSTRAINT ecluse_temporal_schedules_pkey PRIMARY KEY (pipeline, name);
ALTER TABLE ONLY public.ecluse_terms
    ADD CONSTRAINT ecluse_terms_pkey PRIMARY KEY (seq, term);
ALTER TABLE ONLY public.ecluse_values
    ADD CONSTRAINT ecluse_values_pkey PRIMARY KEY (seq, name);
ALTER TABLE ONLY public.ecluse_version
    ADD CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.ecluse_workers
    ADD CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_absences
    ADD CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person, id);
ALTER TABLE ONLY workflow.workflow_attachments
    ADD CONSTRAINT workflow_attachments_pkey PRIMARY KEY (tenant_id, instance_id, file_id);
ALTER TABLE ONLY workflow.workflow_calendars
    ADD CONSTRAINT workflow_calendars_pkey PRIMARY KEY (tenant_id, name);
ALTER TABLE ONLY workflow.workflow_changes
    ADD CONSTRAINT workflow_changes_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_deferred_emails
    ADD CONSTRAINT workflow_deferred_emails_pkey PRIMARY KEY (tenant_id, person, event_id);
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
ALTER TABLE ONLY workflow.workflow_file_chunks
    ADD CONSTRAINT workflow_file_chunks_pkey PRIMARY KEY (file_id, number);
ALTER TABLE ONLY workflow.workflow_files
    ADD CONSTRAINT workflow_files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_former_messages
    ADD CONSTRAINT workflow_former_messages_pkey PRIMARY KEY (tenant_id, message_id, term);
ALTER TABLE ONLY workflow.workflow_instances
    ADD CONSTRAINT workflow_instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflow.workflow_participants
    ADD CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id);
ALTER TABLE ONLY workflow.workflow_people
    ADD CONSTRAINT workflow_people_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_reads
    ADD CONSTRAINT workflow_reads_pkey PRIMARY KEY (tenant_id, person, instance_id);
ALTER TABLE ONLY workflow.workflow_roles
    ADD CONSTRAINT workflow_roles_pkey PRIMARY KEY (tenant_id, person, role);
ALTER TABLE ONLY workflow.workflow_scim_members
    ADD CONSTRAINT workflow_scim_members_pkey PRIMARY KEY (tenant_id, group_id, person);
ALTER TABLE ONLY workflow.workflow_scim_resources
    ADD CONSTRAINT workflow_scim_resources_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY workflow.workflow_scim_values
    ADD CONSTRAINT workflow_scim_values_pkey PRIMARY KEY (tenant_id, id, attribute, "position");
ALTER TABLE ONLY workflow.workflow_slack_messages
    ADD CONSTRAINT workflow_slack_messages_pkey PRIMARY KEY (id);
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
CREATE INDEX ecluse_bulk_actions_by_end ON public.ecluse_bulk_actions USING btree (finished_at);
CREATE INDEX ecluse_bulk_actions_by_pipeline ON public.ecluse_bulk_actions USING btree (pipeline, id);
CREATE INDEX ecluse_idempotency_keys_by_age ON public.ecluse_idempotency_keys USING btree (created_at);
CREATE INDEX ecluse_lanes_in_turn ON public.ecluse_lanes USING btree (pipeline, stage, rank, turn) WHERE (ready > 0);
CREATE INDEX ecluse_maps_by_parent ON public.ecluse_maps USING btree (parent, visit);
CREATE INDEX ecluse_maps_by_rank ON public.ecluse_maps USING btree (pipeline, rank, parent) WHERE (released < size);
CREATE INDEX ecluse_maps_expired ON public.ecluse_maps USING btree (id) WHERE expired;
CREATE INDEX ecluse_maps_in_turn ON public.ecluse_maps USING btree (pipeline, refused_at, parent) WHERE (released < size);
CREATE INDEX ecluse_message_keys_by_key ON public.ecluse_message_keys USING btree (pipeline, key);
CREATE INDEX ecluse_messages_by_approval ON public.ecluse_messages USING btree (approval_id) WHERE (approval_id IS NOT NULL);
CREATE INDEX ecluse_messages_by_debounce_key ON public.ecluse_messages USING btree (debounce_key, pipeline, submitted_at, seq) WHERE (debounce_key IS NOT NULL);
CREATE UNIQUE INDEX ecluse_messages_by_dedupe_key ON public.ecluse_messages USING btree (pipeline, dedupe_key) WHERE (dedupe_key IS NOT NULL);
CREATE INDEX ecluse_messages_by_duration ON public.ecluse_messages USING btree (pipeline, ((finished_at - submitted_at))) WHERE ((finished_at IS NOT NULL) AND (item IS NULL));
CREATE INDEX ecluse_messages_by_end ON public.ecluse_messages USING btree (finished_at) WHERE (closed AND (map IS NULL));
CREATE UNIQUE INDEX ecluse_messages_by_execution ON public.ecluse_messages USING btree (pipeline, execution_id, "position") WHERE (execution_id IS NOT NULL);
CREATE INDEX ecluse_messages_by_fairness_key ON public.ecluse_messages USING btree (fairness_key, pipeline, submitted_at, seq) WHERE ((fairness_key <> ''::text) AND (item IS NULL));
CREATE INDEX ecluse_messages_by_map ON public.ecluse_messages USING btree (map, item) WHERE (map IS NOT NULL);
CREATE INDEX ecluse_messages_by_ordering_key ON public.ecluse_messages USING btree (ordering_key, pipeline, submitted_at, seq) WHERE (ordering_key IS NOT NULL);
CREATE INDEX ecluse_messages_by_original ON public.ecluse_messages USING btree (rerun_of) WHERE (rerun_of IS NOT NULL);
CREATE INDEX ecluse_messages_by_status ON public.ecluse_messages USING btree (status, pipeline, submitted_at, seq) WHERE ((item IS NULL) OR (NOT closed));
CREATE INDEX ecluse_messages_by_supersede_key ON public.ecluse_messages USING btree (supersede_key, pipeline, submitted_at, seq) WHERE (supersede_key IS NOT NULL);
CREATE INDEX ecluse_missed_signals_by_time ON public.ecluse_missed_signals USING btree (missed_at);
CREATE INDEX ecluse_named_workflows_by_execution ON public.ecluse_named_workflows USING btree (pipeline, execution_id);
CREATE INDEX ecluse_named_workflows_ended ON public.ecluse_named_workflows USING btree (id) WHERE ended;
CREATE INDEX ecluse_notices_by_time ON public.ecluse_notices USING btree (pipeline, subscriber, due_at);
CREATE INDEX ecluse_pipeline_changes_by_pipeline ON public.ecluse_pipeline_changes USING btree (pipeline, id);
CREATE INDEX ecluse_queue_by_cause ON public.ecluse_queue USING btree (pipeline, stage, error_type, seq) WHERE (state = 'dead'::text);
CREATE INDEX ecluse_queue_by_deadline ON public.ecluse_queue USING btree (pipeline, expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX ecluse_queue_by_ordering_key ON public.ecluse_queue USING btree (pipeline, ordering_key, seq) WHERE (ordering_key IS NOT NULL);
CREATE INDEX ecluse_queue_by_rival_key ON public.ecluse_queue USING btree (pipeline, rival_key, state) WHERE (rival_key IS NOT NULL);
CREATE INDEX ecluse_queue_by_signal ON public.ecluse_queue USING btree (pipeline, signal_key, seq) WHERE (state = 'listening'::text);
CREATE INDEX ecluse_queue_by_time ON public.ecluse_queue USING btree (pipeline, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX ecluse_queue_contending ON public.ecluse_queue USING btree (pipeline, seq) WHERE (state = 'contending'::text);
CREATE INDEX ecluse_queue_dead ON public.ecluse_queue USING btree (pipeline, seq) WHERE (state = 'dead'::text);
CREATE INDEX ecluse_queue_in_turn ON public.ecluse_queue USING btree (pipeline, state, stage, priority, fairness_key, seq);
CREATE INDEX ecluse_schedules_by_time ON public.ecluse_schedules USING btree (pipeline, next_tick);
CREATE INDEX ecluse_sessions_by_expiry ON public.ecluse_sessions USING btree (expires_at);
CREATE UNIQUE INDEX ecluse_sign_in_codes_by_browser ON public.ecluse_sign_in_codes USING btree (browser_hash);
CREATE INDEX ecluse_sign_in_codes_to_send ON public.ecluse_sign_in_codes USING btree (send_at) WHERE (send_at IS NOT NULL);
CREATE INDEX ecluse_signals_by_time ON public.ecluse_signals USING btree (sent_at);
CREATE INDEX ecluse_signals_unused ON public.ecluse_signals USING btree (key) WHERE (used_at IS NULL);
CREATE INDEX ecluse_signals_used ON public.ecluse_signals USING btree (key, used_at) WHERE (used_at IS NOT NULL);
CREATE INDEX ecluse_terms_in_order ON public.ecluse_terms USING btree (term, submitted_at, seq);
CREATE INDEX ecluse_values_by_shared ON public.ecluse_values USING btree (shared) WHERE (shared IS NOT NULL);
CREATE INDEX workflow_attachments_by_file ON workflow.workflow_attachments USING btree (file_id);
CREATE INDEX workflow_changes_by_target ON workflow.workflow_changes USING btree (tenant_id, target, id);
CREATE INDEX workflow_deferred_emails_to_send ON workflow.workflow_deferred_emails USING btree (try_at);
CREATE UNIQUE INDEX workflow_definitions_global ON workflow.workflow_definitions USING btree (key, version) WHERE (tenant_id IS NULL);
CREATE UNIQUE INDEX workflow_definitions_versions ON workflow.workflow_definitions USING btree (tenant_id, key, version);
CREATE INDEX workflow_digests_to_send ON workflow.workflow_digests USING btree (try_at);
CREATE INDEX workflow_directories_to_review ON workflow.workflow_directories USING btree (review_at) WHERE (review_at IS NOT NULL);
CREATE INDEX workflow_events_by_approval ON workflow.workflow_events USING btree (approval_id, id);
CREATE INDEX workflow_files_by_expiry ON workflow.workflow_files USING btree (expires_at);
CREATE INDEX workflow_files_by_uploader ON workflow.workflow_files USING btree (tenant_id, uploader, expires_at);
CREATE INDEX workflow_former_messages_by_term ON workflow.workflow_former_messages USING btree (term, message_id);
CREATE INDEX workflow_instances_awaiting_stage ON workflow.workflow_instances USING btree (id) WHERE awaits_stage;
CREATE INDEX workflow_instances_by_entity ON workflow.workflow_instances USING btree (tenant_id, entity_id, id);
CREATE INDEX workflow_instances_by_initiator ON workflow.workflow_instances USING btree (tenant_id, initiator, id);
CREATE INDEX workflow_instances_by_message ON workflow.workflow_instances USING btree (message_id) WHERE (message_id IS NOT NULL);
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
CREATE INDEX workflow_people_by_email ON workflow.workflow_people USING btree (email);
CREATE INDEX workflow_roles_holders ON workflow.workflow_roles USING btree (tenant_id, role, person);
CREATE INDEX workflow_scim_members_by_person ON workflow.workflow_scim_members USING btree (person, tenant_id);
CREATE INDEX workflow_scim_values_by_value ON workflow.workflow_scim_values USING btree (attribute, value, tenant_id);
CREATE INDEX workflow_slack_messages_by_request ON workflow.workflow_slack_messages USING btree (tenant_id, instance_id);
ALTER TABLE ONLY workflow.workflow_step_definitions
    ADD CONSTRAINT workflow_step_definitions_fkey FOREIGN KEY (definition_id) REFERENCES workflow.workflow_definitions(id);
ALTER TABLE ONLY workflow.workflow_step_instances
    ADD CONSTRAINT workflow_step_instances_fkey FOREIGN KEY (instance_id) REFERENCES workflow.workflow_instances(id);
