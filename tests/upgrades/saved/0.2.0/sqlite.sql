BEGIN TRANSACTION;
CREATE TABLE ecluse_api_keys (
	hash TEXT NOT NULL, 
	name TEXT NOT NULL, 
	scopes TEXT NOT NULL, 
	tenant TEXT, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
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
	ordering_keys TEXT, 
	CONSTRAINT ecluse_arrivals_pkey PRIMARY KEY (pipeline, first_seq)
);
INSERT INTO "ecluse_arrivals" VALUES('jobs',18,0,'',1,0,0,NULL);
INSERT INTO "ecluse_arrivals" VALUES('flows',19,0,'',0,0,1,NULL);
INSERT INTO "ecluse_arrivals" VALUES('jobs',20,0,'',1,0,0,NULL);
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
	step_seconds DOUBLE, 
	CONSTRAINT ecluse_attempts_pkey PRIMARY KEY (seq, version)
);
INSERT INTO "ecluse_attempts" VALUES(1,1,'first',1,'SUCCESS',1.79905725001907348633e+09,1.38000000333704520017e-04,1799057250.092,NULL,'1ffa017bdd9c','pipeline/ticks/9dd1dff2134e880a2288','SUCCESS',1.38000000333704520017e-04);
INSERT INTO "ecluse_attempts" VALUES(2,1,'charge',1,'SUCCESS',1.79905725110529518127e+09,1.21320000289415474981e-04,1799057251.108,NULL,'1ffa017bdd9c','pipeline/flows/signal','SUCCESS',1.21320000289415474981e-04);
INSERT INTO "ecluse_attempts" VALUES(2,2,'items:split',1,'WAITING',1.79905725112084174156e+09,1.14170000415469985455e-04,1799057251.123,NULL,'1ffa017bdd9c','pipeline/flows/signal',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(3,1,'items.paid',1,'WAITING',1.79905725122350502014e+09,5.70699994568713e-05,1799057251.225,NULL,'1ffa017bdd9c','pipeline/flows/signal~949431e3',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,1,'charge',1,'SUCCESS',1.79905725132992172241e+09,1.45709999742393847555e-04,1799057251.331,NULL,'1ffa017bdd9c','pipeline/flows/undo','SUCCESS',1.45709999742393847555e-04);
INSERT INTO "ecluse_attempts" VALUES(4,2,'items:split',1,'WAITING',1.79905725134623908997e+09,0.000102359999800683,1799057251.349,NULL,'1ffa017bdd9c','pipeline/flows/undo',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(5,1,'items.paid',1,'WAITING',1.79905725138071894646e+09,5.62000004720175638795e-05,1799057251.382,NULL,'1ffa017bdd9c','pipeline/flows/undo~e28b040b',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,3,'items:split',0,'CANCELLED',1799057251.421,0.0,1799057251.421,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(5,2,'items.paid',0,'CANCELLED',1799057251.421,0.0,1799057251.421,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,4,'items:split',1,'RESUMED',1799057251.461,0.0,1799057251.461,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,5,'charge:undo',1,'POSTPONED',1.79905725151606965065e+09,1.2440999944374198094e-04,1799057251.523,NULL,'1ffa017bdd9c','pipeline/flows/undo',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(6,1,'first',1,'SUCCESS',1.79905725164147281647e+09,1.23790000543522182852e-04,1799057251.643,NULL,'1ffa017bdd9c','pipeline/jobs/finished','SUCCESS',1.23790000543522182852e-04);
INSERT INTO "ecluse_attempts" VALUES(6,2,'both',1,'SUCCESS',1.79905725167086195946e+09,3.12099999973725061864e-04,1799057251.673,NULL,'1ffa017bdd9c','pipeline/jobs/finished','SUCCESS',3.12099999973725061864e-04);
INSERT INTO "ecluse_attempts" VALUES(6,3,'sign-off',1,'SKIPPED',1.79905725168328785896e+09,5.87200001973542384803e-05,1799057251.692,NULL,'1ffa017bdd9c','pipeline/jobs/finished','SKIPPED',5.87200001973542384803e-05);
INSERT INTO "ecluse_attempts" VALUES(6,4,'work',1,'SUCCESS',1.79905725173664259911e+09,1.3321000005817040801e-04,1799057251.739,NULL,'1ffa017bdd9c','pipeline/jobs/finished','SUCCESS',1.3321000005817040801e-04);
INSERT INTO "ecluse_attempts" VALUES(6,5,'last',1,'SUCCESS',1.79905725176252508163e+09,1.22890000056941062212e-04,1799057251.767,NULL,'1ffa017bdd9c','pipeline/jobs/finished','SUCCESS',1.22890000056941062212e-04);
INSERT INTO "ecluse_attempts" VALUES(7,1,'first',1,'SUCCESS',1.79905725183124065399e+09,1.05340000118303578347e-04,1799057251.833,NULL,'1ffa017bdd9c','pipeline/jobs/approval','SUCCESS',1.05340000118303578347e-04);
INSERT INTO "ecluse_attempts" VALUES(7,2,'both',1,'SUCCESS',1.79905725184392762184e+09,1.88669999261037446558e-04,1799057251.845,NULL,'1ffa017bdd9c','pipeline/jobs/approval','SUCCESS',1.88669999261037446558e-04);
INSERT INTO "ecluse_attempts" VALUES(7,3,'sign-off',1,'AWAITING_APPROVAL',1.79905725185485935211e+09,4.65499997517326846719e-05,1799057251.877,NULL,'1ffa017bdd9c','pipeline/jobs/approval',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(8,1,'first',1,'SUCCESS',1.79905725198458838463e+09,1.20820000120147597045e-04,1799057251.986,NULL,'1ffa017bdd9c','pipeline/jobs/dead-letter','SUCCESS',1.20820000120147597045e-04);
INSERT INTO "ecluse_attempts" VALUES(8,2,'both',1,'SUCCESS',1.79905725200212359428e+09,1.96169999981066212058e-04,1799057252.004,NULL,'1ffa017bdd9c','pipeline/jobs/dead-letter','SUCCESS',1.96169999981066212058e-04);
INSERT INTO "ecluse_attempts" VALUES(8,3,'sign-off',1,'SKIPPED',1.79905725202124428749e+09,4.95099993713665753603e-05,1799057252.023,NULL,'1ffa017bdd9c','pipeline/jobs/dead-letter','SKIPPED',4.95099993713665753603e-05);
INSERT INTO "ecluse_attempts" VALUES(8,4,'work',1,'FAILURE',1.79905725204039788246e+09,9.24400001167669e-05,1799057252.044,'{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/running/isolation.py\", line 29, in caught\n    return await work()\n           ^^^^^^^^^^^^\n  File \"ecluse/pipelines/running/attempt.py\", line 144, in _work\n    return [self._passed(await self._call(handler, inputs, call.context, most), call)]\n                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/running/attempt.py\", line 263, in _call\n    returned = await awaited(returned)\n               ^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/host.py\", line 44, in awaited\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.definition.exceptions.PermanentError: no such article\n"}','1ffa017bdd9c','pipeline/jobs/dead-letter','FAILURE',9.24400001167669e-05);
INSERT INTO "ecluse_attempts" VALUES(10,1,'first',1,'SUCCESS',1.79905725212702965736e+09,1.30680000438587740064e-04,1799057252.129,NULL,'1ffa017bdd9c','pipeline/narrow/stopped-stage','SUCCESS',1.30680000438587740064e-04);
INSERT INTO "ecluse_attempts" VALUES(12,1,'first',1,'SUCCESS',1.79905725219872927666e+09,6.10099999903468415141e-04,1799057252.201,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SUCCESS',6.10099999903468415141e-04);
INSERT INTO "ecluse_attempts" VALUES(13,1,'first',1,'SUCCESS',1.79905725219936609268e+09,5.54500002181157469749e-05,1799057252.201,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SUCCESS',5.54500002181157469749e-05);
INSERT INTO "ecluse_attempts" VALUES(12,2,'both',1,'SUCCESS',1.79905725221374106407e+09,2.16790000195032916963e-04,1799057252.215,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SUCCESS',2.16790000195032916963e-04);
INSERT INTO "ecluse_attempts" VALUES(13,2,'both',1,'SUCCESS',1.79905725221398210526e+09,8.9610000031825620681e-05,1799057252.215,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SUCCESS',8.9610000031825620681e-05);
INSERT INTO "ecluse_attempts" VALUES(12,3,'sign-off',1,'SKIPPED',1.79905725221905732155e+09,4.55299996247049421072e-05,1799057252.22,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SKIPPED',4.55299996247049421072e-05);
INSERT INTO "ecluse_attempts" VALUES(13,3,'sign-off',1,'SKIPPED',1.7990572522191259861e+09,1.20700005936669185758e-05,1799057252.22,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SKIPPED',1.20700005936669185758e-05);
INSERT INTO "ecluse_attempts" VALUES(12,4,'work',1,'SUCCESS',1.79905725223161292076e+09,1.203399997393717058e-04,1799057252.233,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SUCCESS',1.203399997393717058e-04);
INSERT INTO "ecluse_attempts" VALUES(13,4,'work',1,'SUCCESS',1.79905725223175597191e+09,8.96499996088096e-05,1799057252.233,NULL,'1ffa017bdd9c','pipeline/jobs/woken','SUCCESS',8.96499996088096e-05);
INSERT INTO "ecluse_attempts" VALUES(13,5,'last',0,'CANCELLED',1799057252.264,0.0,1799057252.264,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(14,1,'first',1,'SUCCESS',1.79905725240661740303e+09,1.3308000052347779274e-04,1799057252.418,NULL,'1ffa017bdd9c','pipeline/jobs/branch','SUCCESS',1.3308000052347779274e-04);
INSERT INTO "ecluse_attempts" VALUES(14,2,'both',1,'POSTPONED',1.79905725243326354027e+09,2.00640000002749729902e-04,1799057252.437,NULL,'1ffa017bdd9c','pipeline/jobs/branch',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(15,1,'first',1,'SUCCESS',1.79905725249056649208e+09,1.00169999313948210329e-04,1799057252.492,NULL,'1ffa017bdd9c','pipeline/jobs/retry','SUCCESS',1.00169999313948210329e-04);
INSERT INTO "ecluse_attempts" VALUES(15,2,'both',1,'SUCCESS',1.79905725250130414963e+09,1.75979999767150729895e-04,1799057252.503,NULL,'1ffa017bdd9c','pipeline/jobs/retry','SUCCESS',1.75979999767150729895e-04);
INSERT INTO "ecluse_attempts" VALUES(15,3,'sign-off',1,'SKIPPED',1.79905725251745653152e+09,4.30599993705982342362e-05,1799057252.519,NULL,'1ffa017bdd9c','pipeline/jobs/retry','SKIPPED',4.30599993705982342362e-05);
INSERT INTO "ecluse_attempts" VALUES(15,4,'work',1,'FAILURE',1.79905725253959846497e+09,1.14209999992453958839e-04,1799057252.543,'{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"ecluse/pipelines/running/isolation.py\", line 29, in caught\n    return await work()\n           ^^^^^^^^^^^^\n  File \"ecluse/pipelines/running/attempt.py\", line 144, in _work\n    return [self._passed(await self._call(handler, inputs, call.context, most), call)]\n                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/pipelines/running/attempt.py\", line 263, in _call\n    returned = await awaited(returned)\n               ^^^^^^^^^^^^^^^^^^^^^^^\n  File \"ecluse/host.py\", line 44, in awaited\n    return await returned if inspect.isawaitable(returned) else returned\n           ^^^^^^^^^^^^^^\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}','1ffa017bdd9c','pipeline/jobs/retry',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(16,1,'first',1,'SUCCESS',1.7990572526007194519e+09,2.29100000069593079388e-04,1799057252.603,NULL,'1ffa017bdd9c','pipeline/jobs/dead-worker','SUCCESS',2.29100000069593079388e-04);
INSERT INTO "ecluse_attempts" VALUES(16,2,'both',1,'SUCCESS',1.79905725262408280373e+09,1.93539999600034207106e-04,1799057252.627,NULL,'1ffa017bdd9c','pipeline/jobs/dead-worker','SUCCESS',1.93539999600034207106e-04);
INSERT INTO "ecluse_attempts" VALUES(16,3,'sign-off',1,'SKIPPED',1.7990572526409778595e+09,4.72000001536798663437e-05,1799057252.645,NULL,'1ffa017bdd9c','pipeline/jobs/dead-worker','SKIPPED',4.72000001536798663437e-05);
INSERT INTO "ecluse_attempts" VALUES(17,1,'first',1,'SUCCESS',1.79905725270426607132e+09,1.09399999928427860141e-04,1799057252.706,NULL,'1ffa017bdd9c','pipeline/jobs/slot','SUCCESS',1.09399999928427860141e-04);
INSERT INTO "ecluse_attempts" VALUES(17,2,'both',1,'SUCCESS',1.79905725271729946136e+09,1.75610000042070169002e-04,1799057252.719,NULL,'1ffa017bdd9c','pipeline/jobs/slot','SUCCESS',1.75610000042070169002e-04);
INSERT INTO "ecluse_attempts" VALUES(17,3,'sign-off',1,'SKIPPED',1.79905725272545337677e+09,4.02200003009056672454e-05,1799057252.727,NULL,'1ffa017bdd9c','pipeline/jobs/slot','SKIPPED',4.02200003009056672454e-05);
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
INSERT INTO "ecluse_claims" VALUES('jobs','work','1ffa017bdd9c','',1,2,1,0,1799057255.727,0);
CREATE TABLE ecluse_counters (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	count BIGINT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	CONSTRAINT ecluse_counters_pkey PRIMARY KEY (pipeline, stage, kind, label)
);
INSERT INTO "ecluse_counters" VALUES('ticks','','submitted','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('ticks','first','steps','SUCCESS',1,1.38000000333704520017e-04);
INSERT INTO "ecluse_counters" VALUES('ticks','','ended','SUCCESS',1,2.53999948501586914062e-01);
INSERT INTO "ecluse_counters" VALUES('ticks','first','calls','',1,1.38000000333704520017e-04);
INSERT INTO "ecluse_counters" VALUES('ticks','','period','119937150',1,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','charge','steps','SUCCESS',2,2.67030000031809322536e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge','calls','',2,2.67030000031809322536e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items:split','calls','',2,2.16530000216152984649e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items.paid','calls','',2,1.13269999928888864815e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge:undo','calls','',1,1.2440999944374198094e-04);
INSERT INTO "ecluse_counters" VALUES('flows','','kept_signals','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','','submitted','',10,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','first','steps','SUCCESS',9,1.58725000073900446296e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','first','calls','',9,1.58725000073900446296e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','both','steps','SUCCESS',8,1.54846999885194236413e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','both','calls','',9,1.74910999885469209403e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','steps','SKIPPED',7,2.96309999612276442349e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','calls','',8,3.42859999364009127021e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','SUCCESS',3,3.43199999406351707876e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','calls','',5,5.49849999515572562814e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','last','steps','SUCCESS',1,1.22890000056941062212e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','SUCCESS',1,1.71000003814697265625e-01);
INSERT INTO "ecluse_counters" VALUES('jobs','last','calls','',1,1.22890000056941062212e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','','period','119937150',3,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','FAILURE',1,9.24400001167669e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','FAILURE',1,1.38000011444091796875e-01);
INSERT INTO "ecluse_counters" VALUES('jobs','work','dead_letters','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','causes','PermanentError',1,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','first','steps','SUCCESS',1,1.30680000438587740064e-04);
INSERT INTO "ecluse_counters" VALUES('narrow','first','calls','',1,1.30680000438587740064e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','CANCELLED',1,9.50000286102294921875e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','work','retries','',1,0.0);
CREATE TABLE ecluse_failure_notices (
	seq BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	pipeline TEXT NOT NULL, 
	letter TEXT NOT NULL, 
	payload TEXT NOT NULL, 
	metadata TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	due_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_failure_notices_pkey PRIMARY KEY (seq, version)
);
CREATE TABLE ecluse_hints (
	id INTEGER NOT NULL, 
	topics TEXT NOT NULL, 
	CONSTRAINT ecluse_hints_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_hints" VALUES(1,'eb74155129cd4d2d9ff3b359436c14f4
directory');
INSERT INTO "ecluse_hints" VALUES(2,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'94e57431ff844f2281a742e930fcd0c6
approval-events
approval/01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "ecluse_hints" VALUES(4,'94e57431ff844f2281a742e930fcd0c6
approval-events
approval/01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "ecluse_hints" VALUES(5,'0eb0f298334a45598e625952acf9317f
workers');
INSERT INTO "ecluse_hints" VALUES(6,'0eb0f298334a45598e625952acf9317f
work/jobs');
INSERT INTO "ecluse_hints" VALUES(7,'0eb0f298334a45598e625952acf9317f
work/narrow');
INSERT INTO "ecluse_hints" VALUES(8,'0eb0f298334a45598e625952acf9317f
work/ticks');
INSERT INTO "ecluse_hints" VALUES(9,'0eb0f298334a45598e625952acf9317f
work/flows');
INSERT INTO "ecluse_hints" VALUES(10,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(11,'0eb0f298334a45598e625952acf9317f
work/ticks');
INSERT INTO "ecluse_hints" VALUES(12,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-160c-7134-91ea-7bc3ee85c3cb
approval-events');
INSERT INTO "ecluse_hints" VALUES(13,'0eb0f298334a45598e625952acf9317f
ended/01a2e02b161b5b56505aff739c3577a0');
INSERT INTO "ecluse_hints" VALUES(14,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-160c-7134-91ea-7bc3ee85c3cb
approval-events');
INSERT INTO "ecluse_hints" VALUES(15,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(16,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1789-7159-8cdc-71ad9bd3a1f5
approval-events');
INSERT INTO "ecluse_hints" VALUES(17,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-17ef-73ad-94f2-01997ea63dac
approval-events');
INSERT INTO "ecluse_hints" VALUES(19,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(20,'0eb0f298334a45598e625952acf9317f
approval-events
approval/01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "ecluse_hints" VALUES(21,'0eb0f298334a45598e625952acf9317f
approval-events
approval/01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "ecluse_hints" VALUES(22,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(23,'0eb0f298334a45598e625952acf9317f
approval-events
approval/01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "ecluse_hints" VALUES(24,'0eb0f298334a45598e625952acf9317f
approval-events
approval/01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "ecluse_hints" VALUES(25,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(26,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1935-74c9-ab0b-ec4cb713c19e
approval-events');
INSERT INTO "ecluse_hints" VALUES(27,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1935-74c9-ab0b-ec4cb713c19e
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(29,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1a36-7613-b89a-df464ff574ce
approval-events');
INSERT INTO "ecluse_hints" VALUES(30,'eb74155129cd4d2d9ff3b359436c14f4
directory');
INSERT INTO "ecluse_hints" VALUES(31,'0eb0f298334a45598e625952acf9317f
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1a36-7613-b89a-df464ff574ce
approval-events');
INSERT INTO "ecluse_hints" VALUES(33,'eb74155129cd4d2d9ff3b359436c14f4
work/flows');
INSERT INTO "ecluse_hints" VALUES(34,'eb74155129cd4d2d9ff3b359436c14f4
work/flows');
INSERT INTO "ecluse_hints" VALUES(35,'eb74155129cd4d2d9ff3b359436c14f4
work/flows');
INSERT INTO "ecluse_hints" VALUES(36,'eb74155129cd4d2d9ff3b359436c14f4
work/flows');
INSERT INTO "ecluse_hints" VALUES(37,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(38,'0eb0f298334a45598e625952acf9317f
ended/01a2e02b1d092810736661567a5d0f6c');
INSERT INTO "ecluse_hints" VALUES(39,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(40,'0eb0f298334a45598e625952acf9317f
approvals');
INSERT INTO "ecluse_hints" VALUES(41,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(42,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1e24-72d2-9de7-15f951de5924
approval-events');
INSERT INTO "ecluse_hints" VALUES(43,'0eb0f298334a45598e625952acf9317f
ended/01a2e02b1e3d7a8dc8ba4daf2cb57543');
INSERT INTO "ecluse_hints" VALUES(44,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'eb74155129cd4d2d9ff3b359436c14f4
work/narrow');
INSERT INTO "ecluse_hints" VALUES(46,'eb74155129cd4d2d9ff3b359436c14f4
work/narrow');
INSERT INTO "ecluse_hints" VALUES(47,'0eb0f298334a45598e625952acf9317f
drained/narrow');
INSERT INTO "ecluse_hints" VALUES(48,'eb74155129cd4d2d9ff3b359436c14f4
work/narrow');
INSERT INTO "ecluse_hints" VALUES(49,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(52,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(53,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(54,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs
execution-ended
ended/01a2e02b1f49133034e6131582720330');
INSERT INTO "ecluse_hints" VALUES(56,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(57,'0eb0f298334a45598e625952acf9317f
approval/01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f
approval-events');
INSERT INTO "ecluse_hints" VALUES(58,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'0eb0f298334a45598e625952acf9317f
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'eb74155129cd4d2d9ff3b359436c14f4
work/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'eb74155129cd4d2d9ff3b359436c14f4
work/flows');
INSERT INTO "ecluse_hints" VALUES(76,'
work/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
INSERT INTO "ecluse_hints" VALUES(78,'eb74155129cd4d2d9ff3b359436c14f4
approvals');
CREATE TABLE ecluse_idempotency_keys (
	scope TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	answer TEXT, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_idempotency_keys_pkey PRIMARY KEY (scope, "key")
);
CREATE TABLE ecluse_items (
	map TEXT NOT NULL, 
	chunk INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_items_pkey PRIMARY KEY (map, chunk)
);
CREATE TABLE ecluse_key_starts (
	pipeline TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	fairness_key TEXT NOT NULL, 
	next_call_at DOUBLE NOT NULL, 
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
INSERT INTO "ecluse_lanes" VALUES('flows','',-5,'acme',0,0,1799057251.281);
CREATE TABLE ecluse_maps (
	id TEXT NOT NULL, 
	parent BIGINT NOT NULL, 
	stage TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	released INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	undoing BOOLEAN NOT NULL, 
	expired BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT ecluse_maps_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_maps" VALUES('01a2e02b1abc0a893445aadeb8b584ba/2',2,'items:split',1,1,1,0,0);
INSERT INTO "ecluse_maps" VALUES('01a2e02b1bcb2ff36ce57a8d1b290ad1/2',4,'items:split',1,1,0,1,0);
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
	closed BOOLEAN DEFAULT 0 NOT NULL, priority INTEGER DEFAULT '0' NOT NULL, fairness_key TEXT DEFAULT '' NOT NULL, delay DOUBLE, trace TEXT, map TEXT, item INTEGER, restarted_at DOUBLE, 
	CONSTRAINT ecluse_messages_id_key UNIQUE (id)
);
INSERT INTO "ecluse_messages" VALUES(1,'01a2e02b161b5b56505aff739c3577a0','ticks','9dd1dff2134e880a2288',NULL,'schedule/ticks/yearly-2027-01-04T10:07:29Z','3b0f39c643da6af5d694886ae15a91c2',NULL,'SUCCESS',0,1799057249.838,1799057250.092,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(2,'01a2e02b1abc0a893445aadeb8b584ba','flows','signal',0,NULL,'0773fc0282f12db3fa089017626142a8',NULL,'PENDING',0,1799057251.024,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(3,'01a2e02b1b48566d7185694f7f3bf8e3','flows','signal',NULL,NULL,NULL,NULL,'PENDING',0,1799057251.024,NULL,NULL,0,5,'acme',NULL,NULL,'01a2e02b1abc0a893445aadeb8b584ba/2',0,NULL);
INSERT INTO "ecluse_messages" VALUES(4,'01a2e02b1bcb2ff36ce57a8d1b290ad1','flows','undo',0,NULL,'e29d0d5e2bf1db67bab2e1af41aab7ad',NULL,'PENDING',0,1799057251.275,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(5,'01a2e02b1c173b4126e1a36233489612','flows','undo',NULL,NULL,NULL,NULL,'CANCELLED',0,1799057251.275,1799057251.421,NULL,1,5,'acme',NULL,NULL,'01a2e02b1bcb2ff36ce57a8d1b290ad1/2',0,NULL);
INSERT INTO "ecluse_messages" VALUES(6,'01a2e02b1d092810736661567a5d0f6c','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'SUCCESS',0,1799057251.596,1799057251.767,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(7,'01a2e02b1dd16463f339c7e83e12d9f6','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'AWAITING_APPROVAL',0,1799057251.793,NULL,'01a2e02b-1e24-72d2-9de7-15f951de5924',0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(8,'01a2e02b1e3d7a8dc8ba4daf2cb57543','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','FAILURE',0,1799057251.906,1799057252.044,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(9,'01a2e02b1ee1380f0d28b2778906404a','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','PENDING',0,1799057252.076,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(10,'01a2e02b1eff0303730be0d4c6d10b86','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'PENDING',0,1799057252.099,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(11,'01a2e02b1f382f0353d4cdb7f6e7e7da','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'PENDING',0,1799057252.152,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(12,'01a2e02b1f49133034e613158272032f','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'PENDING',0,1799057252.169,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(13,'01a2e02b1f49133034e6131582720330','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'CANCELLED',0,1799057252.169,1799057252.264,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(14,'01a2e02b200648e3a4ed0430020e2844','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'PENDING',0,1799057252.362,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(15,'01a2e02b206a5e05c7481ee7fd3ffacd','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'PENDING',0,1799057252.46,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(16,'01a2e02b20e16f0ddc4092201f6a7717','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'PENDING',0,1799057252.577,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(17,'01a2e02b21347145e8d86db4b2440066','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'PENDING',0,1799057252.667,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(18,'01a2e02b21b3151bba31ccf96965889c','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'PENDING',0,1799057252.788,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(19,'01a2e02b21b70bb0e3c0a36aa891544c','flows','kept-signal',0,NULL,'c1346fe0cc16d1bdba125c9c9cc66ab3',NULL,'PENDING',0,1799057252.792,NULL,NULL,0,0,'',1.0,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(20,'01a2e02b21be2adac69028985d709ede','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'PENDING',0,1799057252.816,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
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
CREATE TABLE ecluse_pipelines (
	name TEXT NOT NULL, 
	running BOOLEAN NOT NULL, 
	definition TEXT NOT NULL, 
	room BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT ecluse_pipelines_pkey PRIMARY KEY (name)
);
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"both","each":null,"routes":{},"merge":null,"undo":null},{"name":"both","kind":"stage","following":"sign-off","each":null,"routes":{},"merge":null,"undo":null},{"name":"sign-off","kind":"approval","following":"work","each":null,"routes":{},"merge":null,"undo":null},{"name":"work","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',9999);
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',9999);
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"first","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":["yearly"],"timetables":{"yearly":{"cron":"@yearly","time_zone":"UTC"}},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',10000);
INSERT INTO "ecluse_pipelines" VALUES('flows',1,'{"description":"","enabled":true,"stages":[{"name":"charge","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"charge:undo","kind":"undo","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items:split","kind":"map","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null},{"name":"items.paid","kind":"wait","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items.pack","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items"},{"name":"items:merge","kind":"join","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null}],"plan":{"stages":[{"name":"charge","kind":"stage","following":"items:split","each":null,"routes":{},"merge":null,"undo":"charge:undo"},{"name":"charge:undo","kind":"undo","following":null,"each":null,"routes":{},"merge":null,"undo":null},{"name":"items:split","kind":"map","following":null,"each":"items.paid","routes":{},"merge":"items:merge","undo":null},{"name":"items.paid","kind":"wait","following":"items.pack","each":null,"routes":{},"merge":null,"undo":null},{"name":"items.pack","kind":"stage","following":"items:merge","each":null,"routes":{},"merge":null,"undo":null},{"name":"items:merge","kind":"join","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',10000);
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
	undoing TEXT, 
	CONSTRAINT ecluse_queue_pkey PRIMARY KEY (seq)
);
INSERT INTO "ecluse_queue" VALUES(2,'flows',NULL,5,'acme','items:split',1,1.14170000415469985455e-04,0,'joining','9bbcd32a514d','map',2,NULL,'pipeline/flows/signal',NULL,34,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(3,'flows',NULL,5,'acme','items.paid',1,5.70699994568713e-05,0,'listening','9bbcd32a514d','wait',1,NULL,'pipeline/flows/signal~949431e3',NULL,34,0,0,NULL,'signal',NULL);
INSERT INTO "ecluse_queue" VALUES(4,'flows',NULL,5,'acme','charge:undo',0,1.2440999944374198094e-04,0,'delayed','9bbcd32a514d','undo',5,NULL,'pipeline/flows/undo',1799057263.523,56,0,0,NULL,NULL,'CANCELLED');
INSERT INTO "ecluse_queue" VALUES(7,'jobs',NULL,0,'','sign-off',1,4.65499997517326846719e-05,0,'awaiting','8182d41b099a','approval',3,NULL,'pipeline/jobs/approval',NULL,54,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(8,'jobs','k',0,'','work',1,9.24400001167669e-05,0,'dead','8182d41b099a','stage',4,NULL,'pipeline/jobs/dead-letter',NULL,57,0,0,'PermanentError',NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(9,'jobs','k',0,'','',0,0.0,0,'blocked',NULL,'',0,NULL,NULL,NULL,27,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(10,'narrow',NULL,0,'','last',0,0.0,0,'ready','cfe5648b4846','stage',1,NULL,'pipeline/narrow/stopped-stage',NULL,41,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(11,'narrow',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,24,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(12,'jobs',NULL,0,'','last',0,0.0,0,'ready','8182d41b099a','stage',4,NULL,'pipeline/jobs/woken',NULL,60,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(14,'jobs',NULL,0,'','both',0,2.00640000002749729902e-04,0,'delayed','8182d41b099a','stage',2,NULL,'pipeline/jobs/branch',1799057264.437,34,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(15,'jobs',NULL,0,'','work',1,1.14209999992453958839e-04,0,'retrying','8182d41b099a','stage',4,NULL,'pipeline/jobs/retry',1799057264.543,51,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(16,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'1ffa017bdd9c','pipeline/jobs/dead-worker',NULL,57,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(17,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'1ffa017bdd9c','pipeline/jobs/slot',NULL,50,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(18,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,30,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(19,'flows',NULL,0,'','',0,0.0,0,'delayed',NULL,'',0,NULL,NULL,1799057253.792,31,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(20,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,40,0,0,NULL,NULL,NULL);
CREATE TABLE ecluse_retired_workflows (
	id TEXT NOT NULL, 
	CONSTRAINT ecluse_retired_workflows_pkey PRIMARY KEY (id)
);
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
	used_at DOUBLE, 
	CONSTRAINT ecluse_signals_pkey PRIMARY KEY (pipeline, "key", stage, digest)
);
INSERT INTO "ecluse_signals" VALUES('flows','kept signal','items.paid','6d9695b0f6f0de8c737c15a199b16580','null',1799057251.566,NULL);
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
	ready BIGINT NOT NULL, 
	claimed BIGINT NOT NULL, 
	retrying BIGINT NOT NULL, 
	delayed BIGINT NOT NULL, 
	blocked BIGINT NOT NULL, 
	awaiting BIGINT NOT NULL, 
	sleeping BIGINT NOT NULL, 
	listening BIGINT NOT NULL, 
	splitting BIGINT NOT NULL, 
	joining BIGINT NOT NULL, 
	dead BIGINT NOT NULL, 
	CONSTRAINT ecluse_stages_pkey PRIMARY KEY (pipeline, name)
);
INSERT INTO "ecluse_stages" VALUES('ticks','',0,0.0,NULL,'{}',1,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('ticks','first',0,0.0,1.38000000333704520017e-04,'{"-51":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','',0,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','charge',0,0.0,1.33515000015904661268e-04,'{"-52":1,"-51":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','items:split',0,0.0,1.08265000108076492324e-04,'{"-52":1,"-53":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,1,0);
INSERT INTO "ecluse_stages" VALUES('flows','items.paid',0,0.0,5.66349999644444324076e-05,'{"-56":2}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,1,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','charge:undo',0,0.0,1.2440999944374198094e-04,'{"-52":1}',0,0.0,NULL,0.0,0,0,0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','',0,0.0,NULL,'{}',17,0.0,NULL,0.0,0,0,0,0,0,0,1,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','first',0,0.0,1.76361111193222721118e-04,'{"-52":2,"-53":3,"-43":1,"-56":1,"-51":1,"-48":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','both',0,0.0,1.94345555428299094454e-04,'{"-47":1,"-49":5,"-54":1,"-50":2}',0,0.0,NULL,0.0,0,0,0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','sign-off',0,0.0,4.28574999205011476539e-05,'{"-56":1,"-57":3,"-58":3,"-65":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,1,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','work',0,0.0,1.09969999903114507142e-04,'{"-51":1,"-54":2,"-52":2}',0,0.0,NULL,0.0,0,0,0,2,1,0,0,0,0,0,0,0,1);
INSERT INTO "ecluse_stages" VALUES('jobs','last',1,0.0,1.22890000056941062212e-04,'{"-52":1}',0,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','last',1,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','',0,0.0,NULL,'{}',11,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','first',0,0.0,1.30680000438587740064e-04,'{"-52":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE ecluse_values (
	seq BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_values_pkey PRIMARY KEY (seq, name)
);
INSERT INTO "ecluse_values" VALUES(1,'payload','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(1,'metadata','{"schedule":"yearly","scheduled_at":"2027-01-04T10:07:29Z"}');
INSERT INTO "ecluse_values" VALUES(2,'payload','{"wait":"signal","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(2,'undo charge','["charge",0,"{}","{}","{\"wait\":\"signal\",\"ran\":[]}","{\"wait\":\"signal\",\"ran\":[\"before\"]}"]');
INSERT INTO "ecluse_values" VALUES(3,'payload','{"wait":"signal","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(4,'payload','{"wait":"undo","ran":[]}');
INSERT INTO "ecluse_values" VALUES(4,'undo charge','{}');
INSERT INTO "ecluse_values" VALUES(5,'payload','{"wait":"undo","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(4,'cause','["items:split",1,null]');
INSERT INTO "ecluse_values" VALUES(4,'received','{"wait":"undo","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(4,'restart','["charge",0,"{}","{}","",""]');
INSERT INTO "ecluse_values" VALUES(6,'payload','{"wait":"finished","ran":["before","before","before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(7,'payload','{"wait":"approval","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(8,'payload','{"wait":"dead letter","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(9,'payload','{"wait":"its key","ran":[]}');
INSERT INTO "ecluse_values" VALUES(10,'payload','{"wait":"stopped stage","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(11,'payload','{"wait":"room","ran":[]}');
INSERT INTO "ecluse_values" VALUES(12,'payload','{"wait":"woken","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(13,'payload','{"wait":"cancelled","ran":["before","before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(14,'payload','{"wait":"branch","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(14,'branches','{"quick":["\"before\"",{},[]]}');
INSERT INTO "ecluse_values" VALUES(15,'payload','{"wait":"retry","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(16,'payload','{"wait":"dead worker","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(17,'payload','{"wait":"slot","ran":["before","before","before"]}');
INSERT INTO "ecluse_values" VALUES(18,'payload','{"wait":"dispatcher","ran":[]}');
INSERT INTO "ecluse_values" VALUES(19,'payload','{"wait":"kept signal","ran":[]}');
INSERT INTO "ecluse_values" VALUES(20,'payload','{"wait":"caller''s transaction","ran":[]}');
CREATE TABLE ecluse_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ecluse_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ecluse_version" VALUES('0005');
CREATE TABLE ecluse_workers (
	id TEXT NOT NULL, 
	serves TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT ecluse_workers_pkey PRIMARY KEY (id)
);
INSERT INTO "ecluse_workers" VALUES('1ffa017bdd9c','{"jobs":{"stages":["first","both","sign-off","work","last"],"plan":["first","both","sign-off","work","last"]},"narrow":{"stages":["first","last"],"plan":["first","last"]},"ticks":{"stages":["first"],"plan":["first"]},"flows":{"stages":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"],"plan":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"]}}',1799057255.623);
CREATE TABLE workflow_absences (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	id TEXT NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	stand_in TEXT, 
	CONSTRAINT workflow_absences_pkey PRIMARY KEY (tenant_id, person, id)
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
INSERT INTO "workflow_changes" VALUES('acme',1,'person.changed',1799057236.499,NULL,NULL,'ana','{"before":null,"after":{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',2,'person.changed',1799057236.499,NULL,NULL,'bob','{"before":null,"after":{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',3,'person.changed',1799057236.499,NULL,NULL,'cleo','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',4,'person.changed',1799057236.499,NULL,NULL,'dan','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',5,'person.changed',1799057236.499,NULL,NULL,'eve','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',6,'person.changed',1799057236.499,NULL,NULL,'hana','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',7,'person.changed',1799057236.499,NULL,NULL,'root','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',8,'person.changed',1799057236.499,NULL,NULL,'b1','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',9,'person.changed',1799057236.499,NULL,NULL,'b2','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',10,'person.changed',1799057236.499,NULL,NULL,'b3','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',11,'person.changed',1799057236.499,NULL,NULL,'lea','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',12,'circuit.published',1799057236.526,NULL,NULL,'manager','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',13,'circuit.published',1799057236.538,NULL,NULL,'board','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',14,'circuit.published',1799057236.547,NULL,NULL,'two','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',15,'circuit.published',1799057236.59,NULL,NULL,'deadline','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',16,'circuit.published',1799057236.603,NULL,NULL,'reminder','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',17,'circuit.published',1799057236.628,NULL,NULL,'legal','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',18,'person.changed',1799057250.93,NULL,NULL,'lea','{"before":{"active":true},"after":{"active":false}}');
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
	retired_at DATETIME, subject_can_read BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT workflow_definitions_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_definitions" VALUES('01a2e02a-e221-7912-bf0e-7626e73f9a45','acme','manager',1,'E',NULL,0,1,'2027-01-04 10:07:16.522000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e02a-e237-742a-9672-9406fb8c33a7','acme','board',1,'E',NULL,0,1,'2027-01-04 10:07:16.536000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e02a-e242-702f-9e8d-5002f65814fc','acme','two',1,'E',NULL,0,1,'2027-01-04 10:07:16.546000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e02a-e25f-7f4f-b61b-1fe6fafd950d','acme','deadline',1,'E',NULL,0,1,'2027-01-04 10:07:16.576000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e02a-e272-76d8-8746-44f979028c65','acme','reminder',1,'E',NULL,0,1,'2027-01-04 10:07:16.601000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e02a-e293-74d6-8511-0bb8787f29ac','acme','legal',1,'E',NULL,0,1,'2027-01-04 10:07:16.627000',NULL,0);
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
	review_at DOUBLE, erasing BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT workflow_directories_pkey PRIMARY KEY (tenant_id)
);
INSERT INTO "workflow_directories" VALUES('acme','01a2e02b-1a69-72e6-9a87-15e121077033',NULL,NULL,0);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4','approval.started','2027-01-04 10:07:24.070000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4','step.assigned','2027-01-04 10:07:24.312000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4','step.approved','2027-01-04 10:07:24.437000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.125,"action_id":"01a2e02b-0116-7060-9946-72b4c9cc72a0"}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4','step.assigned','2027-01-04 10:07:24.542000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2e02b-160c-7134-91ea-7bc3ee85c3cb','approval.started','2027-01-04 10:07:29.803000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2e02b-160c-7134-91ea-7bc3ee85c3cb','step.assigned','2027-01-04 10:07:30.005000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2e02b-160c-7134-91ea-7bc3ee85c3cb','step.rejected','2027-01-04 10:07:30.069000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.064,"action_id":"01a2e02b-171f-7d80-8900-c2367af0cc2f"}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2e02b-160c-7134-91ea-7bc3ee85c3cb','approval.closed','2027-01-04 10:07:30.158000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"approved_by":[],"reason_code":"step_rejected","reason_values":{"actor":"bob","step":{"code":"step","values":{"number":1,"name":"Direct_Manager"}}}}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2e02b-1789-7159-8cdc-71ad9bd3a1f5','approval.started','2027-01-04 10:07:30.184000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2e02b-1789-7159-8cdc-71ad9bd3a1f5','step.assigned','2027-01-04 10:07:30.253000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2e02b-17ef-73ad-94f2-01997ea63dac','approval.started','2027-01-04 10:07:30.287000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2e02b-17ef-73ad-94f2-01997ea63dac','step.assigned','2027-01-04 10:07:30.337000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2e02b-1829-776e-ba18-54e3a272a57a','approval.started','2027-01-04 10:07:30.345000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2e02b-1829-776e-ba18-54e3a272a57a','step.assigned','2027-01-04 10:07:30.397000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"assignees":["b1","b2","b3"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2e02b-1829-776e-ba18-54e3a272a57a','step.voted','2027-01-04 10:07:30.438000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}],"waited":0.041,"action_id":"01a2e02b-1886-7b70-9ab1-90b31f810d52"}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2e02b-18be-7a62-9536-06b637afa3f1','approval.started','2027-01-04 10:07:30.494000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2e02b-18be-7a62-9536-06b637afa3f1','step.assigned','2027-01-04 10:07:30.537000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2e02b-18be-7a62-9536-06b637afa3f1','step.delegated','2027-01-04 10:07:30.562000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"to":"eve","approved_by":[],"action_id":"01a2e02b-1902-7a7f-9a7f-824abd3eeefd"}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2e02b-18be-7a62-9536-06b637afa3f1','step.assigned','2027-01-04 10:07:30.587000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["eve"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2e02b-1935-74c9-ab0b-ec4cb713c19e','approval.started','2027-01-04 10:07:30.613000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2e02b-1935-74c9-ab0b-ec4cb713c19e','step.assigned','2027-01-04 10:07:30.652000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2e02b-1935-74c9-ab0b-ec4cb713c19e','step.approved','2027-01-04 10:07:30.848000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.196,"action_id":"261e5a69-2ffe-4df5-a47a-788effdcc25d"}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2e02b-1935-74c9-ab0b-ec4cb713c19e','step.assigned','2027-01-04 10:07:30.848000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2e02b-1a36-7613-b89a-df464ff574ce','approval.started','2027-01-04 10:07:30.870000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2e02b-1a36-7613-b89a-df464ff574ce','step.assigned','2027-01-04 10:07:30.901000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"assignees":["lea"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2e02b-1a36-7613-b89a-df464ff574ce','step.unassigned','2027-01-04 10:07:30.990000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"approved_by":[],"reason_code":"nobody_eligible","reason_values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2e02b-1e24-72d2-9de7-15f951de5924','approval.started','2027-01-04 10:07:31.876000','ana',NULL,'{"entity_type":"E","entity_id":"01a2e02b1dd16463f339c7e83e12d9f6","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2e02b-1e24-72d2-9de7-15f951de5924','step.assigned','2027-01-04 10:07:31.952000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2e02b1dd16463f339c7e83e12d9f6","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f','approval.started','2027-01-04 10:07:32.295000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f','step.assigned','2027-01-04 10:07:32.337000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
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
	checked_at DOUBLE NOT NULL, redacted_at DATETIME, redacted_digest TEXT, revision INTEGER DEFAULT '1' NOT NULL, revisions TEXT, links TEXT, replaces TEXT, revoked_at DATETIME, 
	CONSTRAINT workflow_instances_pkey PRIMARY KEY (id)
);
INSERT INTO "workflow_instances" VALUES('01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4','acme','01a2e02a-e242-702f-9e8d-5002f65814fc','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-04 10:07:24.070000',NULL,4,NULL,NULL,1799057251.654,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-160c-7134-91ea-7bc3ee85c3cb','acme','01a2e02a-e221-7912-bf0e-7626e73f9a45','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-04 10:07:29.803000','2027-01-04 10:07:30.158000',4,NULL,NULL,1799057249.803,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-1789-7159-8cdc-71ad9bd3a1f5','acme','01a2e02a-e221-7912-bf0e-7626e73f9a45','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 10:07:30.184000',NULL,2,NULL,NULL,1799057250.184,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-17ef-73ad-94f2-01997ea63dac','acme','01a2e02a-e272-76d8-8746-44f979028c65','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 10:07:30.287000',NULL,2,NULL,NULL,1799057250.287,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-1829-776e-ba18-54e3a272a57a','acme','01a2e02a-e237-742a-9672-9406fb8c33a7','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 10:07:30.345000',NULL,3,NULL,NULL,1799057250.345,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-18be-7a62-9536-06b637afa3f1','acme','01a2e02a-e221-7912-bf0e-7626e73f9a45','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 10:07:30.494000',NULL,4,NULL,NULL,1799057250.494,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-1935-74c9-ab0b-ec4cb713c19e','acme','01a2e02a-e242-702f-9e8d-5002f65814fc','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-04 10:07:30.613000',NULL,4,NULL,NULL,1799057250.613,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-1a36-7613-b89a-df464ff574ce','acme','01a2e02a-e293-74d6-8511-0bb8787f29ac','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-04 10:07:30.870000',NULL,3,NULL,NULL,1799057250.87,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-1e24-72d2-9de7-15f951de5924','acme','01a2e02a-e221-7912-bf0e-7626e73f9a45','E','01a2e02b1dd16463f339c7e83e12d9f6','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 10:07:31.876000',NULL,2,NULL,NULL,1799057251.876,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f','acme','01a2e02a-e25f-7f4f-b61b-1fe6fafd950d','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-04 10:07:44.337000',0,0,'2027-01-04 10:07:32.295000',NULL,2,NULL,NULL,1799057252.295,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-21de-7055-b7c4-0a4e6d00e0fb','acme','01a2e02a-e221-7912-bf0e-7626e73f9a45','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-04 10:07:32.829000',NULL,0,'[{"id":"01a2e02b-21e5-751d-8ec6-9b974ad47422","at":"2027-01-04T10:07:32.837000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null,"review":null,"revision":1,"data":null,"by_machine":false,"facts":{"people":{"ana":{"name":null,"email":null,"manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"},"bob":{"name":null,"email":null,"manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}},"departments":{},"holders":{},"absences":{}}}]',1799057254.837,1799057252.829,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e02b-2202-7e0b-994d-1e51a4a4b897','acme','01a2e02a-e221-7912-bf0e-7626e73f9a45','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-04 10:07:32.866000',NULL,0,NULL,1799057252.866,1799057252.866,NULL,NULL,1,NULL,NULL,NULL,NULL);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4',2,101799057244542000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-160c-7134-91ea-7bc3ee85c3cb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-160c-7134-91ea-7bc3ee85c3cb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5',1,101799057250253000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-17ef-73ad-94f2-01997ea63dac',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-17ef-73ad-94f2-01997ea63dac',1,101799057250337000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-1829-776e-ba18-54e3a272a57a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2e02b-1829-776e-ba18-54e3a272a57a',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2e02b-1829-776e-ba18-54e3a272a57a',1,101799057250397000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2e02b-1829-776e-ba18-54e3a272a57a',1,101799057250397000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-18be-7a62-9536-06b637afa3f1',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-18be-7a62-9536-06b637afa3f1',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2e02b-18be-7a62-9536-06b637afa3f1',1,101799057250537000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-1935-74c9-ab0b-ec4cb713c19e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-1935-74c9-ab0b-ec4cb713c19e',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e02b-1935-74c9-ab0b-ec4cb713c19e',2,101799057250848000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-1a36-7613-b89a-df464ff574ce',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2e02b-1a36-7613-b89a-df464ff574ce',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-1e24-72d2-9de7-15f951de5924',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-1e24-72d2-9de7-15f951de5924',1,101799057251952000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f',1,1799057264337000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e02b-2202-7e0b-994d-1e51a4a4b897',NULL,NULL);
CREATE TABLE workflow_people (
	tenant_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	profile TEXT NOT NULL, 
	CONSTRAINT workflow_people_pkey PRIMARY KEY (tenant_id, id)
);
INSERT INTO "workflow_people" VALUES('acme','ana','{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"}');
INSERT INTO "workflow_people" VALUES('acme','bob','{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}');
INSERT INTO "workflow_people" VALUES('acme','cleo','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"cleo"}');
INSERT INTO "workflow_people" VALUES('acme','dan','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"dan"}');
INSERT INTO "workflow_people" VALUES('acme','eve','{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"eve"}');
INSERT INTO "workflow_people" VALUES('acme','hana','{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"hana"}');
INSERT INTO "workflow_people" VALUES('acme','root','{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"root"}');
INSERT INTO "workflow_people" VALUES('acme','b1','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b1"}');
INSERT INTO "workflow_people" VALUES('acme','b2','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b2"}');
INSERT INTO "workflow_people" VALUES('acme','b3','{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null,"id":"b3"}');
INSERT INTO "workflow_people" VALUES('acme','lea','{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":false,"attributes":{},"language":null,"calendar":null,"id":"lea"}');
CREATE TABLE workflow_roles (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT workflow_roles_pkey PRIMARY KEY (tenant_id, person, role)
);
INSERT INTO "workflow_roles" VALUES('acme','hana','HR_MANAGER');
INSERT INTO "workflow_roles" VALUES('acme','root','WORKFLOW_ADMIN');
INSERT INTO "workflow_roles" VALUES('acme','b1','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','b2','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','b3','BOARD');
INSERT INTO "workflow_roles" VALUES('acme','lea','LEGAL');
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
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e221-7912-bf0e-7626e73f9a45',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e237-742a-9672-9406fb8c33a7',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e242-702f-9e8d-5002f65814fc',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e242-702f-9e8d-5002f65814fc',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e25f-7f4f-b61b-1fe6fafd950d',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e272-76d8-8746-44f979028c65',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e02a-e293-74d6-8511-0bb8787f29ac',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4',1,'Direct_Manager','APPROVED','2027-01-04 10:07:24.312000',NULL,'bob','2027-01-04 10:07:24.437000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T10:07:24.437000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4',2,'Hr_Manager','PENDING','2027-01-04 10:07:24.542000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-160c-7134-91ea-7bc3ee85c3cb',1,'Direct_Manager','REJECTED','2027-01-04 10:07:30.005000',NULL,'bob','2027-01-04 10:07:30.069000',NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1789-7159-8cdc-71ad9bd3a1f5',1,'Direct_Manager','PENDING','2027-01-04 10:07:30.253000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-17ef-73ad-94f2-01997ea63dac',1,'Direct_Manager','PENDING','2027-01-04 10:07:30.337000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1,"remind_at":"2027-02-03T10:07:30.337000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1829-776e-ba18-54e3a272a57a',1,'Role','PENDING','2027-01-04 10:07:30.397000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-04T10:07:30.438000Z","authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}]}],"votes_needed":2}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-18be-7a62-9536-06b637afa3f1',1,'Direct_Manager','PENDING','2027-01-04 10:07:30.537000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"votes_needed":1,"delegations":[{"giver":"bob","to":"eve","whole":true}],"acting_for":{"eve":"bob"}}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1935-74c9-ab0b-ec4cb713c19e',1,'Direct_Manager','APPROVED','2027-01-04 10:07:30.652000',NULL,'bob','2027-01-04 10:07:30.848000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T10:07:30.848000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1935-74c9-ab0b-ec4cb713c19e',2,'Hr_Manager','PENDING','2027-01-04 10:07:30.848000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1a36-7613-b89a-df464ff574ce',1,'Legal','PENDING','2027-01-04 10:07:30.901000',NULL,NULL,NULL,NULL,'{"reason":{"code":"nobody_eligible","values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}},"awaited":["lea"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1e24-72d2-9de7-15f951de5924',1,'Direct_Manager','PENDING','2027-01-04 10:07:31.952000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f',1,'Direct_Manager','PENDING','2027-01-04 10:07:32.337000','2027-01-04 10:07:44.337000',NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-21de-7055-b7c4-0a4e6d00e0fb',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2e02b-2202-7e0b-994d-1e51a4a4b897',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1799057252.358,'01a2e02b-2000-79f2-898d-afc9427fedf7');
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
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','b1','approved',1,0.041);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','bob','approved',2,0.321);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','bob','rejected',1,0.064);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','','','rejected',1,0.355);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','Direct_Manager','','rejected',1,0.064);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','two','Direct_Manager','','approved',2,0.321);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','b1','approved',1,0.041);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','approved',2,0.321);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','rejected',1,0.064);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','rejected',1,0.355);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','Direct_Manager','','rejected',1,0.064);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','Direct_Manager','','approved',2,0.321);
CREATE TABLE workflow_terms (
	tenant_id TEXT NOT NULL, 
	term TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	CONSTRAINT workflow_terms_pkey PRIMARY KEY (tenant_id, term, instance_id)
)
 WITHOUT ROWID

;
INSERT INTO "workflow_terms" VALUES('acme','circuit:board','01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "workflow_terms" VALUES('acme','circuit:deadline','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','circuit:legal','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e02b-160c-7134-91ea-7bc3ee85c3cb');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e02b-1e24-72d2-9de7-15f951de5924');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','circuit:reminder','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','decided:b1','01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e02b-160c-7134-91ea-7bc3ee85c3cb');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:01a2e02b1dd16463f339c7e83e12d9f6','01a2e02b-1e24-72d2-9de7-15f951de5924');
INSERT INTO "workflow_terms" VALUES('acme','word:clo','01a2e02b-160c-7134-91ea-7bc3ee85c3cb');
INSERT INTO "workflow_terms" VALUES('acme','word:clos','01a2e02b-160c-7134-91ea-7bc3ee85c3cb');
INSERT INTO "workflow_terms" VALUES('acme','word:close','01a2e02b-160c-7134-91ea-7bc3ee85c3cb');
INSERT INTO "workflow_terms" VALUES('acme','word:closed','01a2e02b-160c-7134-91ea-7bc3ee85c3cb');
INSERT INTO "workflow_terms" VALUES('acme','word:dea','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','word:dead','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','word:deadl','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','word:deadli','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','word:deadlin','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','word:deadline','01a2e02b-1fc7-7f86-a8cd-80c270ba1c1f');
INSERT INTO "workflow_terms" VALUES('acme','word:dec','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:deci','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:decis','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:decisi','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:decisio','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:decision','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:del','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','word:dele','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','word:deleg','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','word:delega','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','word:delegat','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','word:delegate','01a2e02b-18be-7a62-9536-06b637afa3f1');
INSERT INTO "workflow_terms" VALUES('acme','word:dir','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:dire','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:direc','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:direct','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:directo','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:director','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:directory','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:eli','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:elig','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:eligi','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:eligib','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:eligibl','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:eligible','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:nob','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:nobo','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:nobod','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:nobody','01a2e02b-1a36-7613-b89a-df464ff574ce');
INSERT INTO "workflow_terms" VALUES('acme','word:own','01a2e02a-ffa6-7f23-a2a4-4d2fd59b88d4');
INSERT INTO "workflow_terms" VALUES('acme','word:per','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5');
INSERT INTO "workflow_terms" VALUES('acme','word:pers','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5');
INSERT INTO "workflow_terms" VALUES('acme','word:perso','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5');
INSERT INTO "workflow_terms" VALUES('acme','word:person','01a2e02b-1789-7159-8cdc-71ad9bd3a1f5');
INSERT INTO "workflow_terms" VALUES('acme','word:quo','01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "workflow_terms" VALUES('acme','word:quor','01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "workflow_terms" VALUES('acme','word:quoru','01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "workflow_terms" VALUES('acme','word:quorum','01a2e02b-1829-776e-ba18-54e3a272a57a');
INSERT INTO "workflow_terms" VALUES('acme','word:rem','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','word:remi','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','word:remin','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','word:remind','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','word:reminde','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','word:reminder','01a2e02b-17ef-73ad-94f2-01997ea63dac');
INSERT INTO "workflow_terms" VALUES('acme','word:sig','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:sign','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:signa','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:signal','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:signall','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:signalle','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:signalled','01a2e02b-1935-74c9-ab0b-ec4cb713c19e');
INSERT INTO "workflow_terms" VALUES('acme','word:sto','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:stor','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:store','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:stored','01a2e02b-21de-7055-b7c4-0a4e6d00e0fb');
INSERT INTO "workflow_terms" VALUES('acme','word:uns','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','word:unst','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','word:unsta','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','word:unstar','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','word:unstart','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarte','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarted','01a2e02b-2202-7e0b-994d-1e51a4a4b897');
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
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,385,3,3,3,3,3,3,3,3,0);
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
CREATE INDEX ecluse_queue_by_signal ON ecluse_queue (pipeline, signal_key) WHERE state = 'listening';
CREATE INDEX ecluse_queue_by_time ON ecluse_queue (pipeline, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ecluse_queue_by_ordering_key ON ecluse_queue (pipeline, ordering_key, seq) WHERE ordering_key IS NOT NULL;
CREATE INDEX ecluse_queue_dead ON ecluse_queue (pipeline, seq) WHERE state = 'dead';
CREATE INDEX ecluse_queue_by_cause ON ecluse_queue (pipeline, stage, error_type, seq) WHERE state = 'dead';
CREATE INDEX ecluse_named_workflows_by_execution ON ecluse_named_workflows (pipeline, execution_id);
CREATE INDEX ecluse_named_workflows_ended ON ecluse_named_workflows (id) WHERE ended;
CREATE INDEX ecluse_lanes_in_turn ON ecluse_lanes (pipeline, stage, rank, turn) WHERE ready > 0;
CREATE INDEX ecluse_maps_by_parent ON ecluse_maps (parent);
CREATE INDEX ecluse_maps_expired ON ecluse_maps (id) WHERE expired;
CREATE INDEX ecluse_signals_by_time ON ecluse_signals (sent_at);
CREATE INDEX ecluse_failure_notices_by_time ON ecluse_failure_notices (pipeline, due_at);
CREATE INDEX ecluse_messages_by_end ON ecluse_messages (finished_at) WHERE closed AND map IS NULL;
CREATE INDEX ecluse_messages_by_map ON ecluse_messages (map, item) WHERE map IS NOT NULL;
CREATE INDEX workflow_instances_to_wake ON workflow_instances (tenant_id, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX workflow_digests_to_send ON workflow_digests (try_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ecluse_messages',20);
COMMIT;
