BEGIN TRANSACTION;
CREATE TABLE ecluse_api_keys (
	hash TEXT NOT NULL, 
	name TEXT NOT NULL, 
	scopes TEXT NOT NULL, 
	tenant TEXT, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, pipelines TEXT, created_by TEXT, revoked_by TEXT, 
	CONSTRAINT ecluse_api_keys_pkey PRIMARY KEY (hash)
);
CREATE TABLE ecluse_arrivals (
	pipeline TEXT NOT NULL, 
	first_seq BIGINT NOT NULL, 
	priority INTEGER NOT NULL, 
	fairness_key TEXT NOT NULL, 
	ready INTEGER NOT NULL, 
	blocked INTEGER NOT NULL, 
	delayed INTEGER NOT NULL, 
	ordering_keys TEXT, first_deadline DOUBLE, contending INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT ecluse_arrivals_pkey PRIMARY KEY (pipeline, first_seq)
);
INSERT INTO "ecluse_arrivals" VALUES('jobs',17,0,'',1,0,0,NULL,NULL,0);
INSERT INTO "ecluse_arrivals" VALUES('flows',18,0,'',0,0,1,NULL,NULL,0);
INSERT INTO "ecluse_arrivals" VALUES('jobs',19,0,'',1,0,0,NULL,NULL,0);
CREATE TABLE ecluse_attempts (
	seq BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	stage TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	seconds DOUBLE NOT NULL, 
	recorded_at DOUBLE NOT NULL, 
	failure TEXT, 
	worker TEXT, 
	workflow_id TEXT, 
	step TEXT, 
	step_seconds DOUBLE, repeats INTEGER DEFAULT '0' NOT NULL, author TEXT, visit TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT ecluse_attempts_pkey PRIMARY KEY (seq, version)
);
INSERT INTO "ecluse_attempts" VALUES(1,1,'charge',1,'SUCCESS',1.79918170511326360703e+09,1.11760000436333939433e-04,1.79918170511389160156e+09,NULL,'ed8a985fae0b','pipeline/flows/signal','SUCCESS',1.11760000436333939433e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(1,2,'items:split',1,'WAITING',1.79918170512362766266e+09,1.74079999851528555155e-04,1.79918170512419366837e+09,NULL,'ed8a985fae0b','pipeline/flows/signal',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(2,1,'items.paid',1,'WAITING',1.79918170514905834198e+09,5.35499993929988704622e-05,1.7991817051498811245e+09,NULL,'ed8a985fae0b','pipeline/flows/signal~39dd4cc4',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(3,1,'charge',1,'SUCCESS',1.79918170519118213654e+09,9.16500002858811e-05,1.79918170519182920456e+09,NULL,'ed8a985fae0b','pipeline/flows/undo','SUCCESS',9.16500002858811e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(3,2,'items:split',1,'WAITING',1.79918170519566464424e+09,8.82700005604419857264e-05,1.79918170519615197182e+09,NULL,'ed8a985fae0b','pipeline/flows/undo',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(4,1,'items.paid',1,'WAITING',1.79918170520177340508e+09,5.14700004714541137218e-05,1.79918170520260858536e+09,NULL,'ed8a985fae0b','pipeline/flows/signal~39dd4cc4',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(3,3,'items:split',0,'CANCELLED',1799181705.219,0.0,1799181705.219,NULL,NULL,NULL,NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(4,2,'items.paid',0,'CANCELLED',1799181705.219,0.0,1799181705.219,NULL,NULL,NULL,NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(3,4,'items:split',1,'RESUMED',1799181705.243,0.0,1799181705.243,NULL,NULL,NULL,NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(3,5,'charge:undo',1,'POSTPONED',1.79918170525926804543e+09,1.03990000752673950046e-04,1.79918170525991535187e+09,NULL,'ed8a985fae0b','pipeline/flows/undo',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(5,1,'first',1,'SUCCESS',1.79918170529765868187e+09,9.80300001174327917397e-05,1.79918170529834294319e+09,NULL,'ed8a985fae0b','pipeline/jobs/finished','SUCCESS',9.80300001174327917397e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(5,2,'both',1,'SUCCESS',1.79918170530189919472e+09,1.88400000297406222671e-04,1.79918170530248212814e+09,NULL,'ed8a985fae0b','pipeline/jobs/finished','SUCCESS',1.88400000297406222671e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(5,3,'sign-off',1,'SKIPPED',1.79918170530561208725e+09,4.80600001537823118269e-05,1.79918170530609250069e+09,NULL,'ed8a985fae0b','pipeline/jobs/finished','SKIPPED',4.80600001537823118269e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(5,4,'work',1,'SUCCESS',1.79918170530956435204e+09,5.34700002390309236944e-05,1.7991817053100039959e+09,NULL,'ed8a985fae0b','pipeline/jobs/finished','SUCCESS',5.34700002390309236944e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(5,5,'last',1,'SUCCESS',1.79918170531265711784e+09,4.59900002169888466597e-05,1.79918170531305480003e+09,NULL,'ed8a985fae0b','pipeline/jobs/finished','SUCCESS',4.59900002169888466597e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(6,1,'first',1,'SUCCESS',1.79918170533477735519e+09,9.12999994397978298366e-05,1.79918170533540415764e+09,NULL,'ed8a985fae0b','pipeline/jobs/approval','SUCCESS',9.12999994397978298366e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(6,2,'both',1,'SUCCESS',1.79918170533865642548e+09,1.54249999468447640538e-04,1.79918170533920240402e+09,NULL,'ed8a985fae0b','pipeline/jobs/approval','SUCCESS',1.54249999468447640538e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(6,3,'sign-off',1,'AWAITING_APPROVAL',1.79918170534191298485e+09,3.90300001527066342533e-05,1.79918170534588980675e+09,NULL,'ed8a985fae0b','pipeline/jobs/approval',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(7,1,'first',1,'SUCCESS',1.79918170538861918449e+09,8.686999990459298715e-05,1.7991817053893764019e+09,NULL,'ed8a985fae0b','pipeline/jobs/dead-letter','SUCCESS',8.686999990459298715e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(7,2,'both',1,'SUCCESS',1.79918170539292478561e+09,1.08970000837871339172e-04,1.79918170539387154579e+09,NULL,'ed8a985fae0b','pipeline/jobs/dead-letter','SUCCESS',1.08970000837871339172e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(7,3,'sign-off',1,'SKIPPED',1.79918170539710497856e+09,4.03700005335849709809e-05,1.79918170539753913879e+09,NULL,'ed8a985fae0b','pipeline/jobs/dead-letter','SKIPPED',4.03700005335849709809e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(7,4,'work',1,'FAILURE',1.79918170540081453323e+09,5.71300006413366645575e-05,1.79918170540217804909e+09,'{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.definition.exceptions.PermanentError: no such article\n"}','ed8a985fae0b','pipeline/jobs/dead-letter','FAILURE',5.71300006413366645575e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(9,1,'first',1,'SUCCESS',1.79918170544137740135e+09,8.84800001585972495377e-05,1.79918170544210720062e+09,NULL,'ed8a985fae0b','pipeline/narrow/stopped-stage','SUCCESS',8.84800001585972495377e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(11,1,'first',1,'SUCCESS',1.79918170547172856331e+09,9.90300004559685476124e-05,1.79918170547237730026e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SUCCESS',9.90300004559685476124e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(12,1,'first',1,'SUCCESS',1.79918170547184801102e+09,3.76999996660742908716e-05,1.79918170547237730026e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SUCCESS',3.76999996660742908716e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(11,2,'both',1,'SUCCESS',1.79918170547562837601e+09,1.06350000351085327566e-04,1.79918170547612166405e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SUCCESS',1.06350000351085327566e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(12,2,'both',1,'SUCCESS',1.79918170547575092316e+09,5.8220000028086360544e-05,1.79918170547612166405e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SUCCESS',5.8220000028086360544e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(11,3,'sign-off',1,'SKIPPED',1.79918170547894191742e+09,5.2660000619653146714e-05,1.7991817054794075489e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SKIPPED',5.2660000619653146714e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(12,3,'sign-off',1,'SKIPPED',1.79918170547904682159e+09,1.09499997051898390055e-05,1.7991817054794075489e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SKIPPED',1.09499997051898390055e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(11,4,'work',1,'SUCCESS',1.79918170548471665382e+09,7.35799994799890555441e-05,1.79918170548558664322e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SUCCESS',7.35799994799890555441e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(12,4,'work',1,'SUCCESS',1.79918170548480939865e+09,3.26700001096469350159e-05,1.79918170548558664322e+09,NULL,'ed8a985fae0b','pipeline/jobs/woken','SUCCESS',3.26700001096469350159e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(12,5,'last',0,'CANCELLED',1799181705.505,0.0,1799181705.505,NULL,NULL,NULL,NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(13,1,'first',1,'SUCCESS',1.79918170554740762711e+09,7.01899998603039421141e-05,1.79918170554800772667e+09,NULL,'ed8a985fae0b','pipeline/jobs/branch','SUCCESS',7.01899998603039421141e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(13,2,'both',1,'POSTPONED',1.79918170555135083199e+09,1.86380000741337426007e-04,1.79918170555197954178e+09,NULL,'ed8a985fae0b','pipeline/jobs/branch',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(14,1,'first',1,'SUCCESS',1.79918170558232498169e+09,8.83600005181506276131e-05,1.79918170558293795586e+09,NULL,'ed8a985fae0b','pipeline/jobs/retry','SUCCESS',8.83600005181506276131e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(14,2,'both',1,'SUCCESS',1.7991817055877764225e+09,1.103199992940062657e-04,1.7991817055883204937e+09,NULL,'ed8a985fae0b','pipeline/jobs/retry','SUCCESS',1.103199992940062657e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(14,3,'sign-off',1,'SKIPPED',1.79918170559150123596e+09,3.72399999832850880921e-05,1.79918170559191703796e+09,NULL,'ed8a985fae0b','pipeline/jobs/retry','SKIPPED',3.72399999832850880921e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(14,4,'work',1,'FAILURE',1.79918170559515666962e+09,6.45800000711460597813e-05,1.79918170559606051445e+09,'{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}','ed8a985fae0b','pipeline/jobs/retry',NULL,NULL,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(15,1,'first',1,'SUCCESS',1.79918170562887501717e+09,8.46500006446149200201e-05,1.7991817056296184063e+09,NULL,'ed8a985fae0b','pipeline/jobs/dead-worker','SUCCESS',8.46500006446149200201e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(15,2,'both',1,'SUCCESS',1.7991817056333463192e+09,1.44980000186478719115e-04,1.7991817056338133812e+09,NULL,'ed8a985fae0b','pipeline/jobs/dead-worker','SUCCESS',1.44980000186478719115e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(15,3,'sign-off',1,'SKIPPED',1.79918170563682699203e+09,3.8180000046850182116e-05,1.79918170563741469383e+09,NULL,'ed8a985fae0b','pipeline/jobs/dead-worker','SKIPPED',3.8180000046850182116e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(16,1,'first',1,'SUCCESS',1.79918170566964197159e+09,8.36899998830631375313e-05,1.79918170567024207115e+09,NULL,'ed8a985fae0b','pipeline/jobs/slot','SUCCESS',8.36899998830631375313e-05,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(16,2,'both',1,'SUCCESS',1799181705.67382,1.05729999631876125932e-04,1.79918170567433047295e+09,NULL,'ed8a985fae0b','pipeline/jobs/slot','SUCCESS',1.05729999631876125932e-04,0,NULL,'');
INSERT INTO "ecluse_attempts" VALUES(16,3,'sign-off',1,'SKIPPED',1.79918170567735910416e+09,3.54399999196175485849e-05,1.7991817056777844429e+09,NULL,'ed8a985fae0b','pipeline/jobs/slot','SKIPPED',3.54399999196175485849e-05,0,NULL,'');
CREATE TABLE ecluse_budgets (
	name TEXT NOT NULL, 
	spent TEXT NOT NULL, 
	line TEXT NOT NULL, 
	CONSTRAINT ecluse_budgets_pkey PRIMARY KEY (name)
);
CREATE TABLE ecluse_bulk_actions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	pipeline TEXT NOT NULL, 
	verb TEXT NOT NULL, 
	total INTEGER NOT NULL, 
	done INTEGER NOT NULL, 
	skipped INTEGER NOT NULL, 
	from_stage TEXT, 
	waiting_for TEXT, 
	author TEXT, 
	change_id BIGINT, 
	started_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	finished_at DOUBLE
);
CREATE TABLE ecluse_bulk_slices (
	action BIGINT NOT NULL, 
	phase INTEGER NOT NULL, 
	first BIGINT NOT NULL, 
	seqs TEXT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_bulk_slices_pkey PRIMARY KEY (action, phase, first)
);
CREATE TABLE ecluse_claims (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	worker TEXT NOT NULL, 
	aliases TEXT NOT NULL, 
	slots INTEGER NOT NULL, 
	messages INTEGER NOT NULL, 
	running INTEGER NOT NULL, 
	workflows INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	stale BOOLEAN NOT NULL, 
	CONSTRAINT ecluse_claims_pkey PRIMARY KEY (pipeline, stage, worker)
);
INSERT INTO "ecluse_claims" VALUES('jobs','work','ed8a985fae0b','',1,2,1,0,1.7991817086777844429e+09,0);
CREATE TABLE ecluse_counters (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	CONSTRAINT ecluse_counters_pkey PRIMARY KEY (pipeline, stage, kind, label)
);
INSERT INTO "ecluse_counters" VALUES('flows','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','charge','steps','SUCCESS',2,2.03410000722215045244e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge','calls','',2,2.03410000722215045244e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items:split','calls','',2,2.62350000411970540881e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items.paid','calls','',2,1.05019999864452984184e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge:undo','calls','',1,1.03990000752673950046e-04);
INSERT INTO "ecluse_counters" VALUES('flows','','kept_signals','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','','submitted','',10,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','first','steps','SUCCESS',9,7.39820000489999074489e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','first','calls','',9,7.39820000489999074489e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','both','steps','SUCCESS',8,0.000977220000095258);
INSERT INTO "ecluse_counters" VALUES('jobs','both','calls','',9,1.16360000083659542724e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','steps','SKIPPED',7,2.6290000096196308732e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','calls','',8,3.01930001114669721574e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','SUCCESS',3,1.59719999828666914254e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','calls','',5,2.81430000541149638593e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','last','steps','SUCCESS',1,4.59900002169888466597e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','SUCCESS',1,3.405475616455078125e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','last','calls','',1,4.59900002169888466597e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','period','119945447',3,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','FAILURE',1,5.71300006413366645575e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','FAILURE',1,3.41780185699462890625e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','work','dead_letters','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','causes','PermanentError',1,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','first','steps','SUCCESS',1,8.84800001585972495377e-05);
INSERT INTO "ecluse_counters" VALUES('narrow','first','calls','',1,8.84800001585972495377e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','CANCELLED',1,4.70001697540283203125e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','work','retries','',1,0.0);
CREATE TABLE ecluse_hints (
	id INTEGER NOT NULL, 
	topics TEXT NOT NULL, 
	CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_hints" VALUES(1,'4b581656f56c48538ac89b574ce1e09b
directory');
INSERT INTO "ecluse_hints" VALUES(2,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'ac6cd92d768c45ffac9fabf1f033e51c
approval/01a2e796-1340-7a47-aa7b-483ba53fb7c4
approval-events');
INSERT INTO "ecluse_hints" VALUES(4,'ac6cd92d768c45ffac9fabf1f033e51c
approval/01a2e796-1340-7a47-aa7b-483ba53fb7c4
approval-events');
INSERT INTO "ecluse_hints" VALUES(5,'48e8ebe87c0c4564a2b4e1d37147db87
workers');
INSERT INTO "ecluse_hints" VALUES(6,'48e8ebe87c0c4564a2b4e1d37147db87
workers
work/jobs');
INSERT INTO "ecluse_hints" VALUES(7,'48e8ebe87c0c4564a2b4e1d37147db87
work/narrow
workers');
INSERT INTO "ecluse_hints" VALUES(8,'48e8ebe87c0c4564a2b4e1d37147db87
schedules
workers
work/ticks');
INSERT INTO "ecluse_hints" VALUES(9,'48e8ebe87c0c4564a2b4e1d37147db87
workers
work/flows');
INSERT INTO "ecluse_hints" VALUES(10,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(11,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-19d2-74a9-b43a-c9ada24a0c2b
approval-events');
INSERT INTO "ecluse_hints" VALUES(12,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-19d2-74a9-b43a-c9ada24a0c2b
approval-events');
INSERT INTO "ecluse_hints" VALUES(13,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(14,'48e8ebe87c0c4564a2b4e1d37147db87
approval-events
approval/01a2e796-1a35-74dd-86ba-7a7ae10b9b09');
INSERT INTO "ecluse_hints" VALUES(15,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(16,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1a79-7c98-b1c2-d8fedd0e3cee
approval-events');
INSERT INTO "ecluse_hints" VALUES(17,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'48e8ebe87c0c4564a2b4e1d37147db87
approval-events
approval/01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "ecluse_hints" VALUES(19,'48e8ebe87c0c4564a2b4e1d37147db87
approval-events
approval/01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "ecluse_hints" VALUES(20,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(21,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1c44-7ba4-b266-c28ce0a5f995
approval-events');
INSERT INTO "ecluse_hints" VALUES(22,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1c44-7ba4-b266-c28ce0a5f995
approval-events');
INSERT INTO "ecluse_hints" VALUES(23,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(24,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1d04-7f67-bab0-f83eb697d096
approval-events');
INSERT INTO "ecluse_hints" VALUES(25,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1d04-7f67-bab0-f83eb697d096
approval-events');
INSERT INTO "ecluse_hints" VALUES(26,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(27,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1e10-742f-b58e-d6c8f4cf5796
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'4b581656f56c48538ac89b574ce1e09b
directory');
INSERT INTO "ecluse_hints" VALUES(29,'48e8ebe87c0c4564a2b4e1d37147db87
approvals');
INSERT INTO "ecluse_hints" VALUES(30,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-1e10-742f-b58e-d6c8f4cf5796
approval-events');
INSERT INTO "ecluse_hints" VALUES(31,'4b581656f56c48538ac89b574ce1e09b
work/flows');
INSERT INTO "ecluse_hints" VALUES(32,'4b581656f56c48538ac89b574ce1e09b
work/flows');
INSERT INTO "ecluse_hints" VALUES(33,'4b581656f56c48538ac89b574ce1e09b
work/flows');
INSERT INTO "ecluse_hints" VALUES(34,'4b581656f56c48538ac89b574ce1e09b
work/flows');
INSERT INTO "ecluse_hints" VALUES(35,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(36,'48e8ebe87c0c4564a2b4e1d37147db87
ended/01a2e796203d51ed1e82540fbad6531c');
INSERT INTO "ecluse_hints" VALUES(37,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(38,'48e8ebe87c0c4564a2b4e1d37147db87
approvals');
INSERT INTO "ecluse_hints" VALUES(39,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-2081-78cd-a068-be93b44a512e
approval-events');
INSERT INTO "ecluse_hints" VALUES(40,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(41,'48e8ebe87c0c4564a2b4e1d37147db87
ended/01a2e79620972e92d75aec422622f754');
INSERT INTO "ecluse_hints" VALUES(42,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'4b581656f56c48538ac89b574ce1e09b
work/narrow');
INSERT INTO "ecluse_hints" VALUES(44,'4b581656f56c48538ac89b574ce1e09b
work/narrow');
INSERT INTO "ecluse_hints" VALUES(45,'48e8ebe87c0c4564a2b4e1d37147db87
drained/narrow');
INSERT INTO "ecluse_hints" VALUES(46,'4b581656f56c48538ac89b574ce1e09b
work/narrow');
INSERT INTO "ecluse_hints" VALUES(47,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(48,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(49,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(52,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(53,'4b581656f56c48538ac89b574ce1e09b
ended/01a2e79620f1033645c41611c7fa8bab
work/jobs
execution-ended');
INSERT INTO "ecluse_hints" VALUES(54,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(55,'48e8ebe87c0c4564a2b4e1d37147db87
approval/01a2e796-2124-7dbf-932e-b80528387784
approval-events');
INSERT INTO "ecluse_hints" VALUES(56,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(57,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(58,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'48e8ebe87c0c4564a2b4e1d37147db87
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'4b581656f56c48538ac89b574ce1e09b
work/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'4b581656f56c48538ac89b574ce1e09b
work/flows');
INSERT INTO "ecluse_hints" VALUES(74,'
work/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'4b581656f56c48538ac89b574ce1e09b
approvals');
INSERT INTO "ecluse_hints" VALUES(76,'4b581656f56c48538ac89b574ce1e09b
approvals');
CREATE TABLE ecluse_idempotency_keys (
	scope TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	answer TEXT, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, "key")
);
CREATE TABLE ecluse_inputs (
	seq BIGINT NOT NULL, 
	stage TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	state TEXT NOT NULL, 
	failed_steps INTEGER NOT NULL, 
	CONSTRAINT ecluse_inputs_pkey PRIMARY KEY (seq, stage)
);
CREATE TABLE ecluse_items (
	map TEXT NOT NULL, 
	first INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_items_pkey PRIMARY KEY (map, first)
);
CREATE TABLE ecluse_key_starts (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	fairness_key TEXT NOT NULL, 
	next_call_at DOUBLE NOT NULL, spacing DOUBLE, 
	CONSTRAINT ecluse_key_starts_pkey PRIMARY KEY (pipeline, stage, fairness_key)
);
CREATE TABLE ecluse_lanes (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	rank INTEGER NOT NULL, 
	fairness_key TEXT NOT NULL, 
	ready BIGINT NOT NULL, 
	waiting BIGINT NOT NULL, 
	turn DOUBLE NOT NULL, 
	CONSTRAINT ecluse_lanes_pkey PRIMARY KEY (pipeline, stage, rank, fairness_key)
);
INSERT INTO "ecluse_lanes" VALUES('flows','',-5,'acme',0,0,1799181705.181);
CREATE TABLE ecluse_maps (
	id TEXT NOT NULL, 
	parent BIGINT NOT NULL, 
	stage TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	released INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	undoing BOOLEAN NOT NULL, 
	expired BOOLEAN DEFAULT 0 NOT NULL, pipeline TEXT DEFAULT '' NOT NULL, rank INTEGER DEFAULT '0' NOT NULL, output_bytes BIGINT DEFAULT '0' NOT NULL, refused_at DOUBLE DEFAULT '0' NOT NULL, visit TEXT DEFAULT '' NOT NULL, split_at DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT ecluse_maps_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_maps" VALUES('01a2e7961f6e378668aa2a015284f575/2',1,'items:split',1,1,1,0,0,'flows',-5,0,0.0,'',1.79918170512419366837e+09);
INSERT INTO "ecluse_maps" VALUES('01a2e7961fd24753cf0b5e3a69b20e41/2',3,'items:split',1,1,0,1,0,'flows',-5,0,0.0,'',1.79918170519615197182e+09);
CREATE TABLE ecluse_message_keys (
	seq BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	CONSTRAINT ecluse_message_keys_pkey PRIMARY KEY (seq, kind, "key")
);
INSERT INTO "ecluse_message_keys" VALUES(2,'signal','signal','flows');
INSERT INTO "ecluse_message_keys" VALUES(4,'signal','undo','flows');
CREATE TABLE ecluse_messages (
	seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	execution_id TEXT, 
	position INTEGER, 
	dedupe_key TEXT, 
	digests TEXT, 
	ordering_key TEXT, 
	status TEXT DEFAULT 'PENDING' NOT NULL, 
	revision INTEGER DEFAULT '0' NOT NULL, 
	submitted_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	approval_id TEXT, 
	closed BOOLEAN DEFAULT 0 NOT NULL, priority INTEGER DEFAULT '0' NOT NULL, fairness_key TEXT DEFAULT '' NOT NULL, delay DOUBLE, trace TEXT, map TEXT, item INTEGER, restarted_at DOUBLE, visit TEXT DEFAULT '' NOT NULL, steps_from INTEGER DEFAULT '0' NOT NULL, deadline DOUBLE, debounce_key TEXT, supersede_key TEXT, rerun_of TEXT, erased_at DOUBLE, 
	CONSTRAINT ecluse_messages_id_key UNIQUE (id)
);
INSERT INTO "ecluse_messages" VALUES(1,'01a2e7961f6e378668aa2a015284f575','flows','signal',0,NULL,'0773fc0282f12db3fa089017626142a8',NULL,'PENDING',0,1799181705.075,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(2,'01a2e7961faa79cebe1bc030455c14a7','flows','signal',NULL,NULL,NULL,NULL,'PENDING',0,1799181705.075,NULL,NULL,0,5,'acme',NULL,NULL,'01a2e7961f6e378668aa2a015284f575/2',0,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(3,'01a2e7961fd24753cf0b5e3a69b20e41','flows','undo',0,NULL,'e29d0d5e2bf1db67bab2e1af41aab7ad',NULL,'PENDING',0,1799181705.17,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(4,'01a2e7961fee1d08b0914eaba4723ae7','flows','undo',NULL,NULL,NULL,NULL,'CANCELLED',0,1799181705.17,1799181705.219,NULL,1,5,'acme',NULL,NULL,'01a2e7961fd24753cf0b5e3a69b20e41/2',0,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(5,'01a2e796203d51ed1e82540fbad6531c','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'SUCCESS',0,1799181705.279,1.79918170531305480003e+09,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(6,'01a2e79620674eab4ab511c0667700f0','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'AWAITING_APPROVAL',0,1799181705.32,NULL,'01a2e796-2081-78cd-a068-be93b44a512e',0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(7,'01a2e79620972e92d75aec422622f754','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','FAILURE',0,1799181705.368,1.79918170540217804909e+09,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(8,'01a2e79620ca2856b2d450cd51681e25','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','PENDING',0,1799181705.418,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(9,'01a2e79620d054391ae2cd586455a82f','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'PENDING',0,1799181705.428,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(10,'01a2e79620ed5585795643a0b5273388','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'PENDING',0,1799181705.453,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(11,'01a2e79620f1033645c41611c7fa8baa','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'PENDING',0,1799181705.458,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(12,'01a2e79620f1033645c41611c7fa8bab','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'CANCELLED',0,1799181705.458,1799181705.505,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(13,'01a2e796213d1404b8fb440ebf98cc6a','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'PENDING',0,1799181705.534,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(14,'01a2e79621597b9059979128581a670c','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'PENDING',0,1799181705.562,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(15,'01a2e796218d2cf9848f07e645a8a5ab','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'PENDING',0,1799181705.616,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(16,'01a2e79621aa16c54141ae79ca545081','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'PENDING',0,1799181705.642,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(17,'01a2e79621e67c9521dc5d6a007794d2','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'PENDING',0,1799181705.702,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(18,'01a2e79621e7593ffd4e2399a9d85fe7','flows','kept-signal',0,NULL,'c1346fe0cc16d1bdba125c9c9cc66ab3',NULL,'PENDING',0,1799181705.704,NULL,NULL,0,0,'',1.0,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(19,'01a2e79621e9783ad38efd8012e70f15','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'PENDING',0,1799181705.707,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL,'',0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE ecluse_missed_signals (
	pipeline TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	missed_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_missed_signals_pkey PRIMARY KEY (pipeline, "key", stage)
);
INSERT INTO "ecluse_missed_signals" VALUES('flows','undo','items.paid',1799181705.219);
CREATE TABLE ecluse_named_workflows (
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	execution_id TEXT NOT NULL, 
	ended BOOLEAN NOT NULL, 
	CONSTRAINT ecluse_named_workflows_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/flows/signal','flows','signal',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/flows/undo','flows','undo',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/approval','jobs','approval',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/narrow/stopped-stage','narrow','stopped-stage',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/woken','jobs','woken',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/branch','jobs','branch',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/retry','jobs','retry',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/dead-worker','jobs','dead-worker',0);
INSERT INTO "ecluse_named_workflows" VALUES('pipeline/jobs/slot','jobs','slot',0);
CREATE TABLE ecluse_notices (
	seq BIGINT NOT NULL, 
	subscriber TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	pipeline TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	details TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	metadata TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, 
	last_error TEXT, 
	CONSTRAINT ecluse_notices_pkey PRIMARY KEY (seq, subscriber, version)
);
CREATE TABLE ecluse_pipeline_changes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	pipeline TEXT NOT NULL, 
	type TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	author TEXT, 
	target TEXT, 
	details TEXT NOT NULL
);
INSERT INTO "ecluse_pipeline_changes" VALUES(1,'narrow','stage.stopped',1799181705.423,NULL,'last','{}');
INSERT INTO "ecluse_pipeline_changes" VALUES(2,'jobs','stage.stopped',1799181705.456,NULL,'last','{}');
CREATE TABLE ecluse_pipeline_webhooks (
	id TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	url TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_pipeline_webhooks_pkey PRIMARY KEY (id)
);
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	room BIGINT DEFAULT '0' NOT NULL, jobs TEXT DEFAULT '[]' NOT NULL, revision BIGINT NOT NULL DEFAULT '0' CONSTRAINT ecluse_up_to_date CHECK (revision >= 0), overrides TEXT DEFAULT '{}' NOT NULL, cancels TEXT DEFAULT '[]' NOT NULL, webhooks TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"both","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"both","kind":"stage","following":"sign-off","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"sign-off","kind":"approval","following":"work","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"work","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}',9999,'[]',43,'{}','[]','');
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}',9999,'[]',8,'{}','[]','');
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":["yearly"],"timetables":{"yearly":{"cron":"@yearly","time_zone":"UTC","overlap":"allow"}},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}',10000,'[]',4,'{}','[]','');
INSERT INTO "ecluse_pipelines" VALUES('flows',1,'{"description":"","enabled":true,"stages":[{"name":"charge","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"charge:undo","kind":"undo","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items:split","kind":"map","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items.paid","kind":"wait","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items.pack","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items:merge","kind":"join","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"budget":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"charge","kind":"stage","following":"items:split","each":null,"routes":{},"merge":null,"undo":"charge:undo","items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"charge:undo","kind":"undo","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items:split","kind":"map","following":null,"each":"items.paid","routes":{},"merge":"items:merge","undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items.paid","kind":"wait","following":"items.pack","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items.pack","kind":"stage","following":"items:merge","each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null},{"name":"items:merge","kind":"join","following":null,"each":null,"routes":{},"merge":null,"undo":null,"items_may_change":false,"only_collects":false,"loops":[],"again":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false,"keep_inputs":false,"has_on_end":false}',10000,'[]',16,'{}','[]','');
CREATE TABLE ecluse_plans (
	id TEXT NOT NULL, 
	stages TEXT NOT NULL, 
	CONSTRAINT ecluse_plans_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_plans" VALUES('8182d41b099a','{"stages":[{"name":"first","following":"both"},{"name":"both","following":"sign-off"},{"name":"sign-off","kind":"approval","following":"work"},{"name":"work","following":"last"},{"name":"last"}]}');
INSERT INTO "ecluse_plans" VALUES('cfe5648b4846','{"stages":[{"name":"first","following":"last"},{"name":"last"}]}');
INSERT INTO "ecluse_plans" VALUES('be20ff808a57','{"stages":[{"name":"first"}]}');
INSERT INTO "ecluse_plans" VALUES('9bbcd32a514d','{"stages":[{"name":"charge","following":"items:split","undo":"charge:undo"},{"name":"charge:undo","kind":"undo"},{"name":"items:split","kind":"map","each":"items.paid","merge":"items:merge"},{"name":"items.paid","kind":"wait","following":"items.pack"},{"name":"items.pack","following":"items:merge"},{"name":"items:merge","kind":"join"}]}');
CREATE TABLE ecluse_queue (
	seq INTEGER NOT NULL, 
	pipeline TEXT NOT NULL, 
	ordering_key TEXT, 
	priority INTEGER DEFAULT '0' NOT NULL, 
	fairness_key TEXT DEFAULT '' NOT NULL, 
	stage TEXT DEFAULT '' NOT NULL, 
	attempts INTEGER DEFAULT '0' NOT NULL, 
	seconds DOUBLE DEFAULT '0' NOT NULL, 
	failed_steps INTEGER DEFAULT '0' NOT NULL, 
	state TEXT NOT NULL, 
	"plan" TEXT, 
	kind TEXT DEFAULT '' NOT NULL, 
	version INTEGER DEFAULT '0' NOT NULL, 
	worker TEXT, 
	workflow_id TEXT, 
	due_at DOUBLE, 
	size INTEGER NOT NULL, 
	deaths INTEGER DEFAULT '0' NOT NULL, 
	began BOOLEAN DEFAULT 0 NOT NULL, 
	error_type TEXT, 
	signal_key TEXT, 
	undoing TEXT, expires_at DOUBLE, rival_key TEXT, 
	CONSTRAINT ecluse_queue_pkey PRIMARY KEY (seq)
);
INSERT INTO "ecluse_queue" VALUES(1,'flows',NULL,5,'acme','items:split',1,1.74079999851528555155e-04,0,'joining','9bbcd32a514d','map',2,NULL,'pipeline/flows/signal',NULL,231,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(2,'flows',NULL,5,'acme','items.paid',1,5.35499993929988704622e-05,0,'listening','9bbcd32a514d','wait',1,NULL,'pipeline/flows/signal~39dd4cc4',NULL,34,0,0,NULL,'signal',NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(3,'flows',NULL,5,'acme','charge:undo',0,1.03990000752673950046e-04,0,'delayed','9bbcd32a514d','undo',5,NULL,'pipeline/flows/undo',1.79918171725991535187e+09,202,0,0,NULL,NULL,'CANCELLED',NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(6,'jobs',NULL,0,'','sign-off',1,3.90300001527066342533e-05,0,'awaiting','8182d41b099a','approval',3,NULL,'pipeline/jobs/approval',NULL,54,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(7,'jobs','k',0,'','work',1,5.71300006413366645575e-05,0,'dead','8182d41b099a','stage',4,NULL,'pipeline/jobs/dead-letter',NULL,57,0,0,'PermanentError',NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(8,'jobs','k',0,'','',0,0.0,0,'blocked',NULL,'',0,NULL,NULL,NULL,27,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(9,'narrow',NULL,0,'','last',0,0.0,0,'ready','cfe5648b4846','stage',1,NULL,'pipeline/narrow/stopped-stage',NULL,41,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(10,'narrow',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,24,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(11,'jobs',NULL,0,'','last',0,0.0,0,'ready','8182d41b099a','stage',4,NULL,'pipeline/jobs/woken',NULL,60,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(13,'jobs',NULL,0,'','both',0,1.86380000741337426007e-04,0,'delayed','8182d41b099a','stage',2,NULL,'pipeline/jobs/branch',1.79918171755197954178e+09,64,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(14,'jobs',NULL,0,'','work',1,6.45800000711460597813e-05,0,'retrying','8182d41b099a','stage',4,NULL,'pipeline/jobs/retry',1.79918172051397848129e+09,51,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(15,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'ed8a985fae0b','pipeline/jobs/dead-worker',NULL,57,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(16,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'ed8a985fae0b','pipeline/jobs/slot',NULL,50,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(17,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,30,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(18,'flows',NULL,0,'','',0,0.0,0,'delayed',NULL,'',0,NULL,NULL,1799181706.704,31,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(19,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,40,0,0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE ecluse_reservations (
	budget TEXT NOT NULL, 
	place TEXT NOT NULL, 
	worker TEXT NOT NULL, 
	charges TEXT NOT NULL, 
	amount BIGINT NOT NULL, 
	held_until DOUBLE NOT NULL, 
	CONSTRAINT ecluse_reservations_pkey PRIMARY KEY (budget, place, worker)
);
CREATE TABLE ecluse_retired_workflows (
	id TEXT NOT NULL, 
	CONSTRAINT ecluse_retired_workflows_pkey PRIMARY KEY (id)
);
CREATE TABLE ecluse_round_values (
	seq BIGINT NOT NULL, 
	round TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_round_values_pkey PRIMARY KEY (seq, round)
);
CREATE TABLE ecluse_schedules (
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	cron TEXT NOT NULL, 
	time_zone TEXT NOT NULL, 
	paused BOOLEAN NOT NULL, 
	next_tick DOUBLE, overlap TEXT DEFAULT 'allow' NOT NULL, in_code BOOLEAN DEFAULT 1 NOT NULL, payload TEXT, last_tick DOUBLE, last_message TEXT, last_skipped DOUBLE, 
	CONSTRAINT ecluse_schedules_pkey PRIMARY KEY (pipeline, name)
);
INSERT INTO "ecluse_schedules" VALUES('ticks','yearly','@yearly','UTC',0,1830297600.0,'allow',1,'{"wait":"tick","ran":[]}',NULL,NULL,NULL);
CREATE TABLE ecluse_secret_fields (
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT ecluse_secret_fields_pkey PRIMARY KEY (pipeline, name)
);
CREATE TABLE ecluse_sessions (
	hash TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	scopes TEXT NOT NULL, 
	key_hash TEXT, 
	tenant TEXT, 
	actor TEXT, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_sessions_pkey PRIMARY KEY (hash)
);
CREATE TABLE ecluse_shared_values (
	id TEXT NOT NULL, 
	stored_at DOUBLE NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_shared_values_pkey PRIMARY KEY (id)
);
CREATE TABLE ecluse_sign_in_codes (
	tenant TEXT NOT NULL, 
	person TEXT NOT NULL, 
	slot INTEGER NOT NULL, 
	browser_hash TEXT NOT NULL, 
	code_hash TEXT, 
	tries INTEGER NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	send_at DOUBLE, 
	CONSTRAINT ecluse_sign_in_codes_pkey PRIMARY KEY (tenant, person, slot)
);
CREATE TABLE ecluse_signals (
	pipeline TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	json TEXT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	used_at DOUBLE, is_late BOOLEAN DEFAULT 0 NOT NULL, author TEXT, 
	CONSTRAINT ecluse_signals_pkey PRIMARY KEY (pipeline, "key", stage, digest)
);
INSERT INTO "ecluse_signals" VALUES('flows','kept signal','items.paid','6d9695b0f6f0de8c737c15a199b16580','null',1799181705.27,NULL,0,NULL);
CREATE TABLE ecluse_stages (
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	paused BOOLEAN NOT NULL, 
	next_call_at DOUBLE NOT NULL, 
	mean_seconds DOUBLE, 
	recent_calls TEXT NOT NULL, 
	ready_from BIGINT NOT NULL, 
	paused_until DOUBLE NOT NULL, 
	gathering_since DOUBLE, 
	turn DOUBLE NOT NULL, 
	ready_in_lanes BIGINT NOT NULL, 
	waiting_in_lanes BIGINT NOT NULL, 
	counts TEXT DEFAULT '{}' NOT NULL, next_deadline DOUBLE, 
	CONSTRAINT ecluse_stages_pkey PRIMARY KEY (pipeline, name)
);
INSERT INTO "ecluse_stages" VALUES('jobs','',0,0.0,NULL,'{}',16,0.0,NULL,0.0,0,0,'{"blocked":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('narrow','',0,0.0,NULL,'{}',10,0.0,NULL,0.0,0,0,'{"ready":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('ticks','',0,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,'{}',NULL);
INSERT INTO "ecluse_stages" VALUES('flows','',0,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,'{}',NULL);
INSERT INTO "ecluse_stages" VALUES('flows','charge',0,0.0,1.01705000361107522622e-04,'{"-52":1,"-54":1}',0,0.0,NULL,0.0,0,0,'{}',NULL);
INSERT INTO "ecluse_stages" VALUES('flows','items:split',0,0.0,1.31175000205985270441e-04,'{"-50":1,"-54":1}',0,0.0,NULL,0.0,0,0,'{"joining":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('flows','items.paid',0,0.0,5.2509999932226492092e-05,'{"-57":2}',0,0.0,NULL,0.0,0,0,'{"listening":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('flows','charge:undo',0,0.0,1.03990000752673950046e-04,'{"-53":1}',0,0.0,NULL,0.0,0,0,'{"delayed":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('jobs','first',0,0.0,8.22022222766665788905e-05,'{"-53":2,"-54":5,"-59":1,"-55":1}',0,0.0,NULL,0.0,0,0,'{}',NULL);
INSERT INTO "ecluse_stages" VALUES('jobs','both',0,0.0,1.29288888981843948407e-04,'{"-49":1,"-51":2,"-53":4,"-56":1,"-50":1}',0,0.0,NULL,0.0,0,0,'{"delayed":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('jobs','sign-off',0,0.0,3.77412501393337084204e-05,'{"-57":2,"-58":2,"-65":1,"-59":3}',0,0.0,NULL,0.0,0,0,'{"awaiting":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('jobs','work',0,0.0,5.62860001082299358502e-05,'{"-57":1,"-56":2,"-55":1,"-59":1}',0,0.0,NULL,0.0,0,0,'{"claimed":2,"retrying":1,"dead":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('jobs','last',1,0.0,4.59900002169888466597e-05,'{"-58":1}',0,0.0,NULL,0.0,0,0,'{"ready":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('narrow','last',1,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,'{"ready":1}',NULL);
INSERT INTO "ecluse_stages" VALUES('narrow','first',0,0.0,8.84800001585972495377e-05,'{"-54":1}',0,0.0,NULL,0.0,0,0,'{}',NULL);
CREATE TABLE ecluse_temporal_schedules (
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	upgraded_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_temporal_schedules_pkey PRIMARY KEY (pipeline, name)
);
CREATE TABLE ecluse_terms (
	seq BIGINT NOT NULL, 
	term BIGINT NOT NULL, 
	submitted_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_terms_pkey PRIMARY KEY (seq, term)
);
CREATE TABLE ecluse_values (
	seq BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	json TEXT NOT NULL, shared TEXT, 
	CONSTRAINT ecluse_values_pkey PRIMARY KEY (seq, name)
);
INSERT INTO "ecluse_values" VALUES(1,'payload','{"wait":"signal","ran":["before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(1,'undo charge','["charge",0,"{}","{}","{\"wait\":\"signal\",\"ran\":[]}","{\"wait\":\"signal\",\"ran\":[\"before\"]}",""]',NULL);
INSERT INTO "ecluse_values" VALUES(1,'choices','{"items:split":"split"}',NULL);
INSERT INTO "ecluse_values" VALUES(1,'digests','{"items:split":"21b576ba36fa330259b0cd4bf4f37d82"}',NULL);
INSERT INTO "ecluse_values" VALUES(1,'bound','["items:split"]',NULL);
INSERT INTO "ecluse_values" VALUES(2,'payload','{"wait":"signal","ran":["before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'payload','{"wait":"undo","ran":[]}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'undo charge','{}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'choices','{"items:split":"split"}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'digests','{"items:split":"ac4a9029f96c2daad8203ed43894799f"}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'bound','["items:split"]',NULL);
INSERT INTO "ecluse_values" VALUES(4,'payload','{"wait":"undo","ran":["before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'cause','["items:split",1,null,""]',NULL);
INSERT INTO "ecluse_values" VALUES(3,'received','{"wait":"undo","ran":["before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(3,'restart','["charge",0,"{}","{}","","",""]',NULL);
INSERT INTO "ecluse_values" VALUES(5,'payload','{"wait":"finished","ran":["before","before","before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(6,'payload','{"wait":"approval","ran":["before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(7,'payload','{"wait":"dead letter","ran":["before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(8,'payload','{"wait":"its key","ran":[]}',NULL);
INSERT INTO "ecluse_values" VALUES(9,'payload','{"wait":"stopped stage","ran":["before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(10,'payload','{"wait":"room","ran":[]}',NULL);
INSERT INTO "ecluse_values" VALUES(11,'payload','{"wait":"woken","ran":["before","before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(12,'payload','{"wait":"cancelled","ran":["before","before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(13,'payload','{"wait":"branch","ran":["before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(13,'branches','{"quick":["\"before\"",{},[]]}',NULL);
INSERT INTO "ecluse_values" VALUES(14,'payload','{"wait":"retry","ran":["before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(15,'payload','{"wait":"dead worker","ran":["before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(16,'payload','{"wait":"slot","ran":["before","before","before"]}',NULL);
INSERT INTO "ecluse_values" VALUES(17,'payload','{"wait":"dispatcher","ran":[]}',NULL);
INSERT INTO "ecluse_values" VALUES(18,'payload','{"wait":"kept signal","ran":[]}',NULL);
INSERT INTO "ecluse_values" VALUES(19,'payload','{"wait":"caller''s transaction","ran":[]}',NULL);
CREATE TABLE ecluse_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ecluse_version" VALUES('0022');
CREATE TABLE ecluse_workers (
	id TEXT NOT NULL, 
	serves TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, started_at DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_workers" VALUES('ed8a985fae0b','{"jobs":{"stages":["first","both","sign-off","work","last"],"plan":["first","both","sign-off","work","last"]},"narrow":{"stages":["first","last"],"plan":["first","last"]},"ticks":{"stages":["first"],"plan":["first"]},"flows":{"stages":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"],"plan":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"]}}',1799181708.121,1799181703.532);
CREATE TABLE workflow_absences (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	id TEXT NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	stand_in TEXT, booked_by TEXT, withdrawn_by TEXT, 
	CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person, id)
);
CREATE TABLE workflow_attachments (
	tenant_id TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	file_id TEXT NOT NULL, 
	CONSTRAINT workflow_attachments_pkey PRIMARY KEY (tenant_id, instance_id, file_id)
);
CREATE TABLE workflow_calendars (
	tenant_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	calendar TEXT NOT NULL, 
	CONSTRAINT workflow_calendars_pkey PRIMARY KEY (tenant_id, name)
);
CREATE TABLE workflow_changes (
	tenant_id TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	type TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	actor TEXT, 
	api_key TEXT, 
	target TEXT, 
	details TEXT NOT NULL, 
	CONSTRAINT workflow_changes_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_changes" VALUES('acme',1,'person.changed',1799181700.318,NULL,NULL,'ana','{"before":null,"after":{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',2,'person.changed',1799181700.318,NULL,NULL,'bob','{"before":null,"after":{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',3,'person.changed',1799181700.318,NULL,NULL,'cleo','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',4,'person.changed',1799181700.318,NULL,NULL,'dan','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',5,'person.changed',1799181700.318,NULL,NULL,'eve','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',6,'person.changed',1799181700.318,NULL,NULL,'hana','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',7,'person.changed',1799181700.318,NULL,NULL,'root','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',8,'person.changed',1799181700.318,NULL,NULL,'b1','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',9,'person.changed',1799181700.318,NULL,NULL,'b2','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',10,'person.changed',1799181700.318,NULL,NULL,'b3','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',11,'person.changed',1799181700.318,NULL,NULL,'lea','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',12,'circuit.published',1799181700.322,NULL,NULL,'manager','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',13,'circuit.published',1799181700.326,NULL,NULL,'board','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',14,'circuit.published',1799181700.328,NULL,NULL,'two','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',15,'circuit.published',1799181700.331,NULL,NULL,'deadline','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',16,'circuit.published',1799181700.333,NULL,NULL,'reminder','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',17,'circuit.published',1799181700.335,NULL,NULL,'legal','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',18,'person.changed',1799181704.868,NULL,NULL,'lea','{"before":{"active":true},"after":{"active":false}}');
CREATE TABLE workflow_deferred_emails (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	event_id BIGINT NOT NULL, 
	deferred_at DOUBLE NOT NULL, 
	try_at DOUBLE NOT NULL, 
	CONSTRAINT workflow_deferred_emails_pkey PRIMARY KEY (tenant_id, person, event_id)
);
CREATE TABLE workflow_definitions (
	id TEXT NOT NULL, 
	tenant_id TEXT, 
	"key" TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	entity_type TEXT NOT NULL, 
	name TEXT, 
	distinct_approvers BOOLEAN NOT NULL, 
	is_active BOOLEAN NOT NULL, 
	published_at DATETIME NOT NULL, 
	retired_at DATETIME, subject_can_read BOOLEAN DEFAULT 0 NOT NULL, amendable TEXT, options TEXT, 
	CONSTRAINT workflow_definitions_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_definitions" VALUES('01a2e796-0ce0-7698-b76c-79e48dd05427','acme','manager',1,'E',NULL,0,1,'2027-01-05 20:41:40.321000',NULL,0,NULL,'{}');
INSERT INTO "workflow_definitions" VALUES('01a2e796-0ce5-7a04-8bae-9db70fae4c1a','acme','board',1,'E',NULL,0,1,'2027-01-05 20:41:40.326000',NULL,0,NULL,'{}');
INSERT INTO "workflow_definitions" VALUES('01a2e796-0ce7-7d7d-8d42-55da6cf92195','acme','two',1,'E',NULL,0,1,'2027-01-05 20:41:40.328000',NULL,0,NULL,'{}');
INSERT INTO "workflow_definitions" VALUES('01a2e796-0cea-7523-ac33-75b317542efa','acme','deadline',1,'E',NULL,0,1,'2027-01-05 20:41:40.330000',NULL,0,NULL,'{}');
INSERT INTO "workflow_definitions" VALUES('01a2e796-0cec-7649-865f-b7e9db2ceef8','acme','reminder',1,'E',NULL,0,1,'2027-01-05 20:41:40.332000',NULL,0,NULL,'{}');
INSERT INTO "workflow_definitions" VALUES('01a2e796-0cee-7535-a98d-7fb471fb51cc','acme','legal',1,'E',NULL,0,1,'2027-01-05 20:41:40.334000',NULL,0,NULL,'{}');
CREATE TABLE workflow_departments (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, 
	CONSTRAINT workflow_departments_pkey PRIMARY KEY (tenant_id, id)
);
CREATE TABLE workflow_digests (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	due_at DATETIME NOT NULL, 
	try_at DATETIME NOT NULL, 
	CONSTRAINT workflow_digests_pkey PRIMARY KEY (tenant_id, person)
);
CREATE TABLE workflow_directories (
	tenant_id TEXT NOT NULL, 
	revision TEXT NOT NULL, 
	calendar TEXT, 
	review_at DOUBLE, erasing BOOLEAN DEFAULT 0 NOT NULL, rates TEXT, 
	CONSTRAINT workflow_directories_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_directories" VALUES('acme','01a2e796-1ea0-7233-a32c-d7c74cd4de7b',NULL,NULL,0,NULL);
CREATE TABLE workflow_endings (
	approval_id TEXT NOT NULL, 
	CONSTRAINT workflow_endings_pkey PRIMARY KEY (approval_id)
);
CREATE TABLE workflow_erased_people (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT workflow_erased_people_pkey PRIMARY KEY (tenant_id, id)
);
CREATE TABLE workflow_events (
	tenant_id TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	approval_id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	actor TEXT, 
	comment TEXT, 
	details TEXT NOT NULL, 
	CONSTRAINT workflow_events_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_events" VALUES('acme',1,'01a2e796-1340-7a47-aa7b-483ba53fb7c4','approval.started','2027-01-05 20:41:41.952000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2e796-1340-7a47-aa7b-483ba53fb7c4','step.assigned','2027-01-05 20:41:42.013000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2e796-1340-7a47-aa7b-483ba53fb7c4','step.approved','2027-01-05 20:41:42.055000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.042,"action_id":"01a2e796-13a7-7833-8472-8222e874ed2b"}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2e796-1340-7a47-aa7b-483ba53fb7c4','step.assigned','2027-01-05 20:41:42.087000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2e796-19d2-74a9-b43a-c9ada24a0c2b','approval.started','2027-01-05 20:41:43.634000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2e796-19d2-74a9-b43a-c9ada24a0c2b','step.assigned','2027-01-05 20:41:43.683000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2e796-19d2-74a9-b43a-c9ada24a0c2b','step.rejected','2027-01-05 20:41:43.707000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.024,"action_id":"01a2e796-1a1b-78e1-bbb3-cf7114830f59"}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2e796-19d2-74a9-b43a-c9ada24a0c2b','approval.closed','2027-01-05 20:41:43.721000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"approved_by":[],"reason_code":"step_rejected","reason_values":{"actor":"bob","step":{"code":"step","values":{"number":1,"name":"Direct_Manager"}}}}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2e796-1a35-74dd-86ba-7a7ae10b9b09','approval.started','2027-01-05 20:41:43.733000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2e796-1a35-74dd-86ba-7a7ae10b9b09','step.assigned','2027-01-05 20:41:43.787000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2e796-1a79-7c98-b1c2-d8fedd0e3cee','approval.started','2027-01-05 20:41:43.801000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2e796-1a79-7c98-b1c2-d8fedd0e3cee','step.assigned','2027-01-05 20:41:43.996000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2e796-1b43-7d70-8598-59abf94b12cb','approval.started','2027-01-05 20:41:44.003000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2e796-1b43-7d70-8598-59abf94b12cb','step.assigned','2027-01-05 20:41:44.206000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"assignees":["b1","b2","b3"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2e796-1b43-7d70-8598-59abf94b12cb','step.voted','2027-01-05 20:41:44.237000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}],"waited":0.031,"action_id":"01a2e796-1c2d-7844-b2e1-437a5156eb5a"}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2e796-1c44-7ba4-b266-c28ce0a5f995','approval.started','2027-01-05 20:41:44.260000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2e796-1c44-7ba4-b266-c28ce0a5f995','step.assigned','2027-01-05 20:41:44.413000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2e796-1c44-7ba4-b266-c28ce0a5f995','step.delegated','2027-01-05 20:41:44.433000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"to":"eve","approved_by":[],"action_id":"01a2e796-1cf1-72db-9282-915c4b4168c3"}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2e796-1c44-7ba4-b266-c28ce0a5f995','step.assigned','2027-01-05 20:41:44.443000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["eve"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2e796-1d04-7f67-bab0-f83eb697d096','approval.started','2027-01-05 20:41:44.452000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2e796-1d04-7f67-bab0-f83eb697d096','step.assigned','2027-01-05 20:41:44.626000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2e796-1d04-7f67-bab0-f83eb697d096','step.approved','2027-01-05 20:41:44.699000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.073,"action_id":"0bd79015-c137-4cbb-8d30-44f747e98b56"}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2e796-1d04-7f67-bab0-f83eb697d096','step.assigned','2027-01-05 20:41:44.699000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2e796-1e10-742f-b58e-d6c8f4cf5796','approval.started','2027-01-05 20:41:44.720000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2e796-1e10-742f-b58e-d6c8f4cf5796','step.assigned','2027-01-05 20:41:44.835000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"assignees":["lea"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2e796-1e10-742f-b58e-d6c8f4cf5796','step.unassigned','2027-01-05 20:41:45.044000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"approved_by":[],"reason_code":"nobody_eligible","reason_values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2e796-2081-78cd-a068-be93b44a512e','approval.started','2027-01-05 20:41:45.345000','ana',NULL,'{"entity_type":"E","entity_id":"01a2e79620674eab4ab511c0667700f0","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2e796-2081-78cd-a068-be93b44a512e','step.assigned','2027-01-05 20:41:45.363000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2e79620674eab4ab511c0667700f0","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2e796-2124-7dbf-932e-b80528387784','approval.started','2027-01-05 20:41:45.508000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2e796-2124-7dbf-932e-b80528387784','step.assigned','2027-01-05 20:41:45.525000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
CREATE TABLE workflow_file_chunks (
	file_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT workflow_file_chunks_pkey PRIMARY KEY (file_id, number)
);
CREATE TABLE workflow_files (
	id TEXT NOT NULL, 
	tenant_id TEXT NOT NULL, 
	uploader TEXT NOT NULL, 
	name TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	expires_at DOUBLE, 
	CONSTRAINT workflow_files_pkey PRIMARY KEY (id)
);
CREATE TABLE workflow_former_messages (
	tenant_id TEXT NOT NULL, 
	message_id TEXT NOT NULL, 
	term BIGINT NOT NULL, 
	CONSTRAINT workflow_former_messages_pkey PRIMARY KEY (tenant_id, message_id, term)
);
CREATE TABLE workflow_instances (
	id TEXT NOT NULL, 
	tenant_id TEXT NOT NULL, 
	definition_id TEXT NOT NULL, 
	entity_type TEXT NOT NULL, 
	entity_id TEXT NOT NULL, 
	initiator TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	title TEXT, 
	data TEXT NOT NULL, 
	status TEXT NOT NULL, 
	current_step INTEGER, 
	due_at DATETIME, 
	stuck BOOLEAN NOT NULL, 
	unassigned BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	event_count BIGINT NOT NULL, 
	actions TEXT, 
	wake_at DOUBLE, 
	checked_at DOUBLE NOT NULL, redacted_at DATETIME, revision INTEGER DEFAULT '1' NOT NULL, revisions TEXT, links TEXT, replaces TEXT, revoked_at DATETIME, pipeline TEXT, message_id TEXT, input_revision INTEGER DEFAULT '1' NOT NULL, fixed_by TEXT, awaits_stage BOOLEAN DEFAULT 0 NOT NULL, conversions TEXT, 
	CONSTRAINT workflow_instances_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_instances" VALUES('01a2e796-1340-7a47-aa7b-483ba53fb7c4','acme','01a2e796-0ce7-7d7d-8d42-55da6cf92195','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-05 20:41:41.952000',NULL,4,NULL,NULL,1799181705.605,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-19d2-74a9-b43a-c9ada24a0c2b','acme','01a2e796-0ce0-7698-b76c-79e48dd05427','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-05 20:41:43.634000','2027-01-05 20:41:43.721000',4,NULL,NULL,1799181703.634,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-1a35-74dd-86ba-7a7ae10b9b09','acme','01a2e796-0ce0-7698-b76c-79e48dd05427','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-05 20:41:43.733000',NULL,2,NULL,NULL,1799181703.733,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-1a79-7c98-b1c2-d8fedd0e3cee','acme','01a2e796-0cec-7649-865f-b7e9db2ceef8','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-05 20:41:43.801000',NULL,2,NULL,NULL,1799181703.801,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-1b43-7d70-8598-59abf94b12cb','acme','01a2e796-0ce5-7a04-8bae-9db70fae4c1a','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-05 20:41:44.003000',NULL,3,NULL,NULL,1799181704.003,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-1c44-7ba4-b266-c28ce0a5f995','acme','01a2e796-0ce0-7698-b76c-79e48dd05427','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-05 20:41:44.260000',NULL,4,NULL,NULL,1799181704.26,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-1d04-7f67-bab0-f83eb697d096','acme','01a2e796-0ce7-7d7d-8d42-55da6cf92195','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-05 20:41:44.452000',NULL,4,NULL,NULL,1799181704.452,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-1e10-742f-b58e-d6c8f4cf5796','acme','01a2e796-0cee-7535-a98d-7fb471fb51cc','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-05 20:41:44.720000',NULL,3,NULL,NULL,1799181704.72,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-2081-78cd-a068-be93b44a512e','acme','01a2e796-0ce0-7698-b76c-79e48dd05427','E','01a2e79620674eab4ab511c0667700f0','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-05 20:41:45.345000',NULL,2,NULL,NULL,1799181705.345,NULL,1,NULL,NULL,NULL,NULL,'jobs','01a2e79620674eab4ab511c0667700f0',1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-2124-7dbf-932e-b80528387784','acme','01a2e796-0cea-7523-ac33-75b317542efa','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-05 20:41:57.525000',0,0,'2027-01-05 20:41:45.508000',NULL,2,NULL,NULL,1799181705.508,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-21f1-7c64-b4ad-9c64eee0a8c6','acme','01a2e796-0ce0-7698-b76c-79e48dd05427','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-05 20:41:45.713000',NULL,0,'[{"id":"01a2e796-21f4-7b32-9377-b501c46b1610","at":"2027-01-05T20:41:45.716000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null,"review":null,"revision":1,"data":null,"seat":null,"title":null,"by_machine":false,"facts":{"people":{"ana":{"name":null,"email":null,"manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"},"bob":{"name":null,"email":null,"manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}},"departments":{},"holders":{},"absences":{}}}]',1799181707.716,1799181705.713,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e796-21fc-7867-962e-6895d69a4752','acme','01a2e796-0ce0-7698-b76c-79e48dd05427','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-05 20:41:45.724000',NULL,0,NULL,1799181705.724,1799181705.724,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,0,NULL);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1340-7a47-aa7b-483ba53fb7c4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-1340-7a47-aa7b-483ba53fb7c4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e796-1340-7a47-aa7b-483ba53fb7c4',2,101799181702087000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-19d2-74a9-b43a-c9ada24a0c2b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-19d2-74a9-b43a-c9ada24a0c2b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1a35-74dd-86ba-7a7ae10b9b09',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-1a35-74dd-86ba-7a7ae10b9b09',1,101799181703787000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee',1,101799181703996000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1b43-7d70-8598-59abf94b12cb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2e796-1b43-7d70-8598-59abf94b12cb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2e796-1b43-7d70-8598-59abf94b12cb',1,101799181704206000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2e796-1b43-7d70-8598-59abf94b12cb',1,101799181704206000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1c44-7ba4-b266-c28ce0a5f995',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-1c44-7ba4-b266-c28ce0a5f995',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2e796-1c44-7ba4-b266-c28ce0a5f995',1,101799181704413000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1d04-7f67-bab0-f83eb697d096',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-1d04-7f67-bab0-f83eb697d096',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e796-1d04-7f67-bab0-f83eb697d096',2,101799181704699000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-1e10-742f-b58e-d6c8f4cf5796',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2e796-1e10-742f-b58e-d6c8f4cf5796',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-2081-78cd-a068-be93b44a512e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-2081-78cd-a068-be93b44a512e',1,101799181705363000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-2124-7dbf-932e-b80528387784',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e796-2124-7dbf-932e-b80528387784',1,1799181717525000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e796-21fc-7867-962e-6895d69a4752',NULL,NULL);
CREATE TABLE workflow_people (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, email TEXT, 
	CONSTRAINT workflow_people_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_people" VALUES('acme','ana','{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"}','ana@example.com');
INSERT INTO "workflow_people" VALUES('acme','bob','{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}','bob@example.com');
INSERT INTO "workflow_people" VALUES('acme','cleo','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"cleo"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','dan','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"dan"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','eve','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"eve"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','hana','{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"hana"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','root','{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"root"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','b1','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b1"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','b2','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b2"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','b3','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b3"}',NULL);
INSERT INTO "workflow_people" VALUES('acme','lea','{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"attributes":{},"language":null,"calendar":null,"id":"lea"}',NULL);
CREATE TABLE workflow_reads (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	event_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	earlier_revision INTEGER NOT NULL, 
	CONSTRAINT workflow_reads_pkey PRIMARY KEY (tenant_id, person, instance_id)
)
 WITHOUT ROWID

;
CREATE TABLE workflow_roles (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT workflow_roles_pkey PRIMARY KEY (tenant_id, person, role)
);
INSERT INTO "workflow_roles" VALUES('acme','b1','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','lea','LEGAL');
INSERT INTO "workflow_roles" VALUES('acme','b2','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','hana','HR_MANAGER');
INSERT INTO "workflow_roles" VALUES('acme','b3','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','root','WORKFLOW_ADMIN');
CREATE TABLE workflow_scim_members (
	tenant_id TEXT NOT NULL, 
	group_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	gave_role BOOLEAN NOT NULL, 
	CONSTRAINT workflow_scim_members_pkey PRIMARY KEY (tenant_id, group_id, person)
);
CREATE TABLE workflow_scim_resources (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	document TEXT NOT NULL, 
	given TEXT NOT NULL, 
	CONSTRAINT workflow_scim_resources_pkey PRIMARY KEY (tenant_id, id)
);
CREATE TABLE workflow_scim_values (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	attribute TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT workflow_scim_values_pkey PRIMARY KEY (tenant_id, id, attribute, position)
);
CREATE TABLE workflow_slack_messages (
	id TEXT NOT NULL, 
	tenant_id TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	address TEXT, 
	slack_user TEXT, 
	channel TEXT, 
	ts TEXT, 
	phase TEXT NOT NULL, 
	CONSTRAINT workflow_slack_messages_pkey PRIMARY KEY (id)
);
CREATE TABLE workflow_step_definitions (
	definition_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	approver_type TEXT NOT NULL, 
	is_optional BOOLEAN NOT NULL, 
	on_rejection TEXT NOT NULL, 
	options TEXT NOT NULL, 
	CONSTRAINT workflow_step_definitions_pkey PRIMARY KEY (definition_id, number), 
	CONSTRAINT workflow_step_definitions_fkey FOREIGN KEY(definition_id) REFERENCES workflow_definitions (id)
);
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0ce0-7698-b76c-79e48dd05427',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0ce5-7a04-8bae-9db70fae4c1a',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0ce7-7d7d-8d42-55da6cf92195',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0ce7-7d7d-8d42-55da6cf92195',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0cea-7523-ac33-75b317542efa',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0cec-7649-865f-b7e9db2ceef8',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e796-0cee-7535-a98d-7fb471fb51cc',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
CREATE TABLE workflow_step_instances (
	instance_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	status TEXT NOT NULL, 
	opened_at DATETIME, 
	due_at DATETIME, 
	acted_by TEXT, 
	acted_at DATETIME, 
	comment TEXT, 
	progress TEXT NOT NULL, 
	CONSTRAINT workflow_step_instances_pkey PRIMARY KEY (instance_id, number), 
	CONSTRAINT workflow_step_instances_fkey FOREIGN KEY(instance_id) REFERENCES workflow_instances (id)
);
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1340-7a47-aa7b-483ba53fb7c4',1,'Direct_Manager','APPROVED','2027-01-05 20:41:42.013000',NULL,'bob','2027-01-05 20:41:42.055000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-05T20:41:42.055000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1340-7a47-aa7b-483ba53fb7c4',2,'Hr_Manager','PENDING','2027-01-05 20:41:42.087000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-19d2-74a9-b43a-c9ada24a0c2b',1,'Direct_Manager','REJECTED','2027-01-05 20:41:43.683000',NULL,'bob','2027-01-05 20:41:43.707000',NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1a35-74dd-86ba-7a7ae10b9b09',1,'Direct_Manager','PENDING','2027-01-05 20:41:43.787000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1a79-7c98-b1c2-d8fedd0e3cee',1,'Direct_Manager','PENDING','2027-01-05 20:41:43.996000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1,"remind_at":"2027-02-04T20:41:43.996000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1b43-7d70-8598-59abf94b12cb',1,'Role','PENDING','2027-01-05 20:41:44.206000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-05T20:41:44.237000Z","authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}]}],"votes_needed":2}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1c44-7ba4-b266-c28ce0a5f995',1,'Direct_Manager','PENDING','2027-01-05 20:41:44.413000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"votes_needed":1,"delegations":[{"giver":"bob","to":"eve","whole":true}],"acting_for":{"eve":"bob"},"seats":{"eve":["","bob"]},"proxies":["eve"]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1d04-7f67-bab0-f83eb697d096',1,'Direct_Manager','APPROVED','2027-01-05 20:41:44.626000',NULL,'bob','2027-01-05 20:41:44.699000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-05T20:41:44.699000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1d04-7f67-bab0-f83eb697d096',2,'Hr_Manager','PENDING','2027-01-05 20:41:44.699000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-1e10-742f-b58e-d6c8f4cf5796',1,'Legal','PENDING','2027-01-05 20:41:44.835000',NULL,NULL,NULL,NULL,'{"reason":{"code":"nobody_eligible","values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}},"awaited":["lea"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-2081-78cd-a068-be93b44a512e',1,'Direct_Manager','PENDING','2027-01-05 20:41:45.363000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-2124-7dbf-932e-b80528387784',1,'Direct_Manager','PENDING','2027-01-05 20:41:45.525000','2027-01-05 20:41:57.525000',NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-21f1-7c64-b4ad-9c64eee0a8c6',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2e796-21fc-7867-962e-6895d69a4752',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
CREATE TABLE workflow_subscriptions (
	name TEXT NOT NULL, 
	tenant_id TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	failures INTEGER DEFAULT '0' NOT NULL, 
	last_error TEXT, 
	free_at DOUBLE DEFAULT '0' NOT NULL, 
	lease TEXT, 
	CONSTRAINT workflow_subscriptions_pkey PRIMARY KEY (name, tenant_id)
);
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','',0,0,NULL,0.0,NULL);
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1799181705.684,'01a2e796-21d3-7591-a480-8be0ccd3bea0');
CREATE TABLE workflow_tallies (
	tenant_id TEXT NOT NULL, 
	span TEXT NOT NULL, 
	circuit TEXT NOT NULL, 
	step TEXT NOT NULL, 
	approver TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	CONSTRAINT workflow_tallies_pkey PRIMARY KEY (tenant_id, span, circuit, step, approver, outcome)
)
 WITHOUT ROWID

;
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','','','b1','approved',1,0.031);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','','','bob','approved',2,1.14999999999999991118e-01);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','','','bob','rejected',1,0.024);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','manager','','','rejected',1,0.087);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','manager','Direct_Manager','','rejected',1,0.024);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-05','two','Direct_Manager','','approved',2,1.14999999999999991118e-01);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','b1','approved',1,0.031);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','approved',2,1.14999999999999991118e-01);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','rejected',1,0.024);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','rejected',1,0.087);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','Direct_Manager','','rejected',1,0.024);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','Direct_Manager','','approved',2,1.14999999999999991118e-01);
INSERT INTO "workflow_tallies" VALUES('acme','now','board','Role','','waiting',1,1799181704.0);
INSERT INTO "workflow_tallies" VALUES('acme','now','deadline','Direct_Manager','','waiting',1,1799181705.0);
INSERT INTO "workflow_tallies" VALUES('acme','now','legal','Legal','','waiting',1,1799181704.0);
INSERT INTO "workflow_tallies" VALUES('acme','now','manager','Direct_Manager','','waiting',3,5397545112.0);
INSERT INTO "workflow_tallies" VALUES('acme','now','reminder','Direct_Manager','','waiting',1,1799181703.0);
INSERT INTO "workflow_tallies" VALUES('acme','now','two','Direct_Manager','','waiting',0,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','now','two','Hr_Manager','','waiting',2,3598363406.0);
CREATE TABLE workflow_terms (
	tenant_id TEXT NOT NULL, 
	term TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	CONSTRAINT workflow_terms_pkey PRIMARY KEY (tenant_id, term, instance_id)
)
 WITHOUT ROWID

;
INSERT INTO "workflow_terms" VALUES('acme','circuit:board','01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "workflow_terms" VALUES('acme','circuit:deadline','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','circuit:legal','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e796-19d2-74a9-b43a-c9ada24a0c2b');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e796-1a35-74dd-86ba-7a7ae10b9b09');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e796-2081-78cd-a068-be93b44a512e');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','circuit:reminder','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','decided:b1','01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e796-19d2-74a9-b43a-c9ada24a0c2b');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:01a2e79620674eab4ab511c0667700f0','01a2e796-2081-78cd-a068-be93b44a512e');
INSERT INTO "workflow_terms" VALUES('acme','word:clo','01a2e796-19d2-74a9-b43a-c9ada24a0c2b');
INSERT INTO "workflow_terms" VALUES('acme','word:clos','01a2e796-19d2-74a9-b43a-c9ada24a0c2b');
INSERT INTO "workflow_terms" VALUES('acme','word:close','01a2e796-19d2-74a9-b43a-c9ada24a0c2b');
INSERT INTO "workflow_terms" VALUES('acme','word:closed','01a2e796-19d2-74a9-b43a-c9ada24a0c2b');
INSERT INTO "workflow_terms" VALUES('acme','word:dea','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','word:dead','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','word:deadl','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','word:deadli','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','word:deadlin','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','word:deadline','01a2e796-2124-7dbf-932e-b80528387784');
INSERT INTO "workflow_terms" VALUES('acme','word:dec','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:deci','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:decis','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:decisi','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:decisio','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:decision','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:del','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','word:dele','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','word:deleg','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','word:delega','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','word:delegat','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','word:delegate','01a2e796-1c44-7ba4-b266-c28ce0a5f995');
INSERT INTO "workflow_terms" VALUES('acme','word:dir','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:dire','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:direc','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:direct','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:directo','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:director','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:directory','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:eli','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:elig','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:eligi','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:eligib','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:eligibl','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:eligible','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:nob','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:nobo','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:nobod','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:nobody','01a2e796-1e10-742f-b58e-d6c8f4cf5796');
INSERT INTO "workflow_terms" VALUES('acme','word:own','01a2e796-1340-7a47-aa7b-483ba53fb7c4');
INSERT INTO "workflow_terms" VALUES('acme','word:per','01a2e796-1a35-74dd-86ba-7a7ae10b9b09');
INSERT INTO "workflow_terms" VALUES('acme','word:pers','01a2e796-1a35-74dd-86ba-7a7ae10b9b09');
INSERT INTO "workflow_terms" VALUES('acme','word:perso','01a2e796-1a35-74dd-86ba-7a7ae10b9b09');
INSERT INTO "workflow_terms" VALUES('acme','word:person','01a2e796-1a35-74dd-86ba-7a7ae10b9b09');
INSERT INTO "workflow_terms" VALUES('acme','word:quo','01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "workflow_terms" VALUES('acme','word:quor','01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "workflow_terms" VALUES('acme','word:quoru','01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "workflow_terms" VALUES('acme','word:quorum','01a2e796-1b43-7d70-8598-59abf94b12cb');
INSERT INTO "workflow_terms" VALUES('acme','word:rem','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','word:remi','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','word:remin','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','word:remind','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','word:reminde','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','word:reminder','01a2e796-1a79-7c98-b1c2-d8fedd0e3cee');
INSERT INTO "workflow_terms" VALUES('acme','word:sig','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:sign','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:signa','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:signal','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:signall','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:signalle','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:signalled','01a2e796-1d04-7f67-bab0-f83eb697d096');
INSERT INTO "workflow_terms" VALUES('acme','word:sto','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:stor','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:store','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:stored','01a2e796-21f1-7c64-b4ad-9c64eee0a8c6');
INSERT INTO "workflow_terms" VALUES('acme','word:uns','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','word:unst','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','word:unsta','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','word:unstar','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','word:unstart','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarte','01a2e796-21fc-7867-962e-6895d69a4752');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarted','01a2e796-21fc-7867-962e-6895d69a4752');
CREATE TABLE workflow_totals (
	tenant_id TEXT NOT NULL, 
	events BIGINT DEFAULT '0' NOT NULL, 
	in_progress BIGINT DEFAULT '0' NOT NULL, 
	decisions BIGINT DEFAULT '0' NOT NULL, 
	decision_ms BIGINT DEFAULT '0' NOT NULL, 
	within_60 BIGINT DEFAULT '0' NOT NULL, 
	within_600 BIGINT DEFAULT '0' NOT NULL, 
	within_3600 BIGINT DEFAULT '0' NOT NULL, 
	within_14400 BIGINT DEFAULT '0' NOT NULL, 
	within_86400 BIGINT DEFAULT '0' NOT NULL, 
	within_259200 BIGINT DEFAULT '0' NOT NULL, 
	within_604800 BIGINT DEFAULT '0' NOT NULL, 
	within_2592000 BIGINT DEFAULT '0' NOT NULL, dropped_emails BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT workflow_totals_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,139,3,3,3,3,3,3,3,3,0);
CREATE TABLE workflow_webhooks (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	url TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	types TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT workflow_webhooks_pkey PRIMARY KEY (tenant_id, id)
);
CREATE UNIQUE INDEX ecluse_api_keys_live ON ecluse_api_keys (name) WHERE revoked_at IS NULL;
CREATE INDEX ecluse_idempotency_keys_by_age ON ecluse_idempotency_keys (created_at);
CREATE INDEX ecluse_messages_by_approval ON ecluse_messages (approval_id) WHERE approval_id IS NOT NULL;
CREATE UNIQUE INDEX ecluse_messages_by_dedupe_key ON ecluse_messages (pipeline, dedupe_key) WHERE dedupe_key IS NOT NULL;
CREATE UNIQUE INDEX ecluse_messages_by_execution ON ecluse_messages (pipeline, execution_id, position) WHERE execution_id IS NOT NULL;
CREATE INDEX ecluse_sessions_by_expiry ON ecluse_sessions (expires_at);
CREATE UNIQUE INDEX workflow_definitions_global ON workflow_definitions ("key", version) WHERE tenant_id IS NULL;
CREATE UNIQUE INDEX workflow_definitions_versions ON workflow_definitions (tenant_id, "key", version);
CREATE INDEX workflow_directories_to_review ON workflow_directories (review_at) WHERE review_at IS NOT NULL;
CREATE INDEX workflow_events_by_approval ON workflow_events (approval_id, id);
CREATE INDEX workflow_instances_by_entity ON workflow_instances (tenant_id, entity_id, id);
CREATE INDEX workflow_instances_by_initiator ON workflow_instances (tenant_id, initiator, id);
CREATE INDEX workflow_instances_by_status ON workflow_instances (tenant_id, status, id);
CREATE INDEX workflow_instances_by_tenant ON workflow_instances (tenant_id, id);
CREATE INDEX workflow_instances_by_type ON workflow_instances (tenant_id, entity_type, id);
CREATE INDEX workflow_instances_due ON workflow_instances (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX workflow_instances_one_open ON workflow_instances (tenant_id, entity_type, entity_id) WHERE status IN ('PENDING', 'IN_PROGRESS');
CREATE INDEX workflow_instances_pending ON workflow_instances (status) WHERE status = 'PENDING';
CREATE INDEX workflow_instances_stuck ON workflow_instances (tenant_id, id) WHERE stuck;
CREATE INDEX workflow_instances_to_check ON workflow_instances (checked_at) WHERE closed_at IS NULL;
CREATE INDEX workflow_participants_inbox ON workflow_participants (tenant_id, person, urgency, instance_id) WHERE step IS NOT NULL;
CREATE INDEX workflow_roles_holders ON workflow_roles (tenant_id, role, person);
CREATE INDEX workflow_changes_by_target ON workflow_changes (tenant_id, target, id);
CREATE UNIQUE INDEX ecluse_sign_in_codes_by_browser ON ecluse_sign_in_codes (browser_hash);
CREATE INDEX ecluse_sign_in_codes_to_send ON ecluse_sign_in_codes (send_at) WHERE send_at IS NOT NULL;
CREATE INDEX ecluse_queue_in_turn ON ecluse_queue (pipeline, state, stage, priority, fairness_key, seq);
CREATE INDEX ecluse_queue_by_time ON ecluse_queue (pipeline, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ecluse_queue_by_ordering_key ON ecluse_queue (pipeline, ordering_key, seq) WHERE ordering_key IS NOT NULL;
CREATE INDEX ecluse_queue_dead ON ecluse_queue (pipeline, seq) WHERE state = 'dead';
CREATE INDEX ecluse_queue_by_cause ON ecluse_queue (pipeline, stage, error_type, seq) WHERE state = 'dead';
CREATE INDEX ecluse_named_workflows_by_execution ON ecluse_named_workflows (pipeline, execution_id);
CREATE INDEX ecluse_named_workflows_ended ON ecluse_named_workflows (id) WHERE ended;
CREATE INDEX ecluse_lanes_in_turn ON ecluse_lanes (pipeline, stage, rank, turn) WHERE ready > 0;
CREATE INDEX ecluse_maps_expired ON ecluse_maps (id) WHERE expired;
CREATE INDEX ecluse_signals_by_time ON ecluse_signals (sent_at);
CREATE INDEX ecluse_messages_by_end ON ecluse_messages (finished_at) WHERE closed AND map IS NULL;
CREATE INDEX ecluse_messages_by_map ON ecluse_messages (map, item) WHERE map IS NOT NULL;
CREATE INDEX workflow_instances_to_wake ON workflow_instances (tenant_id, wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX workflow_instances_one_replacement ON workflow_instances (replaces) WHERE replaces IS NOT NULL AND status <> 'CANCELLED';
CREATE INDEX workflow_digests_to_send ON workflow_digests (try_at);
CREATE INDEX ecluse_values_by_shared ON ecluse_values (shared) WHERE shared IS NOT NULL;
CREATE INDEX ecluse_maps_by_rank ON ecluse_maps (pipeline, rank, parent) WHERE released < size;
CREATE INDEX ecluse_maps_in_turn ON ecluse_maps (pipeline, refused_at, parent) WHERE released < size;
CREATE INDEX ecluse_missed_signals_by_time ON ecluse_missed_signals (missed_at);
CREATE INDEX ecluse_queue_by_signal ON ecluse_queue (pipeline, signal_key, seq) WHERE state = 'listening';
CREATE INDEX workflow_instances_awaiting_stage ON workflow_instances (id) WHERE awaits_stage;
CREATE INDEX ecluse_schedules_by_time ON ecluse_schedules (pipeline, next_tick);
CREATE INDEX ecluse_pipeline_changes_by_pipeline ON ecluse_pipeline_changes (pipeline, id);
CREATE INDEX ecluse_maps_by_parent ON ecluse_maps (parent, visit);
CREATE INDEX ecluse_signals_unused ON ecluse_signals ("key") WHERE used_at IS NULL;
CREATE INDEX ecluse_signals_used ON ecluse_signals ("key", used_at) WHERE used_at IS NOT NULL;
CREATE INDEX ecluse_queue_by_deadline ON ecluse_queue (pipeline, expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX ecluse_queue_by_rival_key ON ecluse_queue (pipeline, rival_key, state) WHERE rival_key IS NOT NULL;
CREATE INDEX ecluse_queue_contending ON ecluse_queue (pipeline, seq) WHERE state = 'contending';
CREATE INDEX workflow_files_by_uploader ON workflow_files (tenant_id, uploader, expires_at);
CREATE INDEX workflow_files_by_expiry ON workflow_files (expires_at);
CREATE INDEX workflow_attachments_by_file ON workflow_attachments (file_id);
CREATE INDEX ecluse_messages_by_status ON ecluse_messages (status, pipeline, submitted_at, seq) WHERE item IS NULL OR NOT closed;
CREATE INDEX ecluse_messages_by_fairness_key ON ecluse_messages (fairness_key, pipeline, submitted_at, seq) WHERE fairness_key <> '' AND item IS NULL;
CREATE INDEX ecluse_messages_by_ordering_key ON ecluse_messages (ordering_key, pipeline, submitted_at, seq) WHERE ordering_key IS NOT NULL;
CREATE INDEX ecluse_messages_by_debounce_key ON ecluse_messages (debounce_key, pipeline, submitted_at, seq) WHERE debounce_key IS NOT NULL;
CREATE INDEX ecluse_messages_by_supersede_key ON ecluse_messages (supersede_key, pipeline, submitted_at, seq) WHERE supersede_key IS NOT NULL;
CREATE INDEX ecluse_messages_by_duration ON ecluse_messages (pipeline, (finished_at - submitted_at)) WHERE finished_at IS NOT NULL AND item IS NULL;
CREATE INDEX ecluse_messages_by_original ON ecluse_messages (rerun_of) WHERE rerun_of IS NOT NULL;
CREATE INDEX ecluse_terms_in_order ON ecluse_terms (term, submitted_at, seq);
CREATE INDEX ecluse_message_keys_by_key ON ecluse_message_keys (pipeline, "key");
CREATE INDEX ecluse_bulk_actions_by_pipeline ON ecluse_bulk_actions (pipeline, id);
CREATE INDEX ecluse_bulk_actions_by_end ON ecluse_bulk_actions (finished_at);
CREATE INDEX workflow_instances_by_message ON workflow_instances (message_id) WHERE message_id IS NOT NULL;
CREATE INDEX workflow_former_messages_by_term ON workflow_former_messages (term, message_id);
CREATE INDEX ecluse_notices_by_time ON ecluse_notices (pipeline, subscriber, due_at);
CREATE INDEX workflow_slack_messages_by_request ON workflow_slack_messages (tenant_id, instance_id);
CREATE INDEX workflow_deferred_emails_to_send ON workflow_deferred_emails (try_at);
CREATE INDEX workflow_people_by_email ON workflow_people (email);
CREATE INDEX workflow_scim_values_by_value ON workflow_scim_values (attribute, value, tenant_id);
CREATE INDEX workflow_scim_members_by_person ON workflow_scim_members (person, tenant_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ecluse_messages',19);
INSERT INTO "sqlite_sequence" VALUES('ecluse_pipeline_changes',2);
COMMIT;
