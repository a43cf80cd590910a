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
INSERT INTO "ecluse_attempts" VALUES(1,1,'first',1,'SUCCESS',1.79906585202034258842e+09,1.36500000735395587981e-04,1799065852.025,NULL,'3cd2d965740f','pipeline/ticks/a77c2a12cb7d1c777e48','SUCCESS',1.36500000735395587981e-04);
INSERT INTO "ecluse_attempts" VALUES(2,1,'charge',1,'SUCCESS',1.79906585294890928268e+09,1.07850000858888961375e-04,1799065852.95,NULL,'3cd2d965740f','pipeline/flows/signal','SUCCESS',1.07850000858888961375e-04);
INSERT INTO "ecluse_attempts" VALUES(2,2,'items:split',1,'WAITING',1.79906585295317745209e+09,7.87799999670824e-05,1799065852.954,NULL,'3cd2d965740f','pipeline/flows/signal',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(3,1,'items.paid',1,'WAITING',1.79906585297462391853e+09,4.87500001327134668827e-05,1799065852.976,NULL,'3cd2d965740f','pipeline/flows/signal~dfa2ed45',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,1,'charge',1,'SUCCESS',1.79906585302700591087e+09,1.04140000985353253782e-04,1799065853.028,NULL,'3cd2d965740f','pipeline/flows/undo','SUCCESS',1.04140000985353253782e-04);
INSERT INTO "ecluse_attempts" VALUES(4,2,'items:split',1,'WAITING',1.79906585303219246864e+09,7.35599987820023670793e-05,1799065853.033,NULL,'3cd2d965740f','pipeline/flows/undo',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(5,1,'items.paid',1,'WAITING',1.79906585305009651184e+09,6.24899985268712e-05,1799065853.051,NULL,'3cd2d965740f','pipeline/flows/undo~24b1a887',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,3,'items:split',0,'CANCELLED',1799065853.064,0.0,1799065853.064,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(5,2,'items.paid',0,'CANCELLED',1799065853.064,0.0,1799065853.064,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,4,'items:split',1,'RESUMED',1799065853.08,0.0,1799065853.08,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(4,5,'charge:undo',1,'POSTPONED',1.79906585309492278099e+09,1.13000000055762939155e-04,1799065853.096,NULL,'3cd2d965740f','pipeline/flows/undo',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(6,1,'first',1,'SUCCESS',1.79906585313206315041e+09,9.90199987427331507206e-05,1799065853.133,NULL,'3cd2d965740f','pipeline/jobs/finished','SUCCESS',9.90199987427331507206e-05);
INSERT INTO "ecluse_attempts" VALUES(6,2,'both',1,'SUCCESS',1799065853.1362,1.32080000184942036867e-04,1799065853.137,NULL,'3cd2d965740f','pipeline/jobs/finished','SUCCESS',1.32080000184942036867e-04);
INSERT INTO "ecluse_attempts" VALUES(6,3,'sign-off',1,'SKIPPED',1.7990658531402785778e+09,3.5720000596484169364e-05,1799065853.141,NULL,'3cd2d965740f','pipeline/jobs/finished','SKIPPED',3.5720000596484169364e-05);
INSERT INTO "ecluse_attempts" VALUES(6,4,'work',1,'SUCCESS',1.79906585314417934418e+09,1.1229000119783449918e-04,1799065853.145,NULL,'3cd2d965740f','pipeline/jobs/finished','SUCCESS',1.1229000119783449918e-04);
INSERT INTO "ecluse_attempts" VALUES(6,5,'last',1,'SUCCESS',1.79906585314821410179e+09,5.22199989063665270805e-05,1799065853.149,NULL,'3cd2d965740f','pipeline/jobs/finished','SUCCESS',5.22199989063665270805e-05);
INSERT INTO "ecluse_attempts" VALUES(7,1,'first',1,'SUCCESS',1.7990658531710395813e+09,8.11099998827558e-05,1799065853.172,NULL,'3cd2d965740f','pipeline/jobs/approval','SUCCESS',8.11099998827558e-05);
INSERT INTO "ecluse_attempts" VALUES(7,2,'both',1,'SUCCESS',1.7990658531751601696e+09,1.43470000693923793733e-04,1799065853.176,NULL,'3cd2d965740f','pipeline/jobs/approval','SUCCESS',1.43470000693923793733e-04);
INSERT INTO "ecluse_attempts" VALUES(7,3,'sign-off',1,'AWAITING_APPROVAL',1.79906585317794799805e+09,3.70100005966378375888e-05,1799065853.181,NULL,'3cd2d965740f','pipeline/jobs/approval',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(8,1,'first',1,'SUCCESS',1.79906585322494196892e+09,8.33200010674772784114e-05,1799065853.226,NULL,'3cd2d965740f','pipeline/jobs/dead-letter','SUCCESS',8.33200010674772784114e-05);
INSERT INTO "ecluse_attempts" VALUES(8,2,'both',1,'SUCCESS',1.79906585322912478447e+09,1.40160000228206627071e-04,1799065853.23,NULL,'3cd2d965740f','pipeline/jobs/dead-letter','SUCCESS',1.40160000228206627071e-04);
INSERT INTO "ecluse_attempts" VALUES(8,3,'sign-off',1,'SKIPPED',1.79906585323322892189e+09,4.30500003858469426632e-05,1799065853.234,NULL,'3cd2d965740f','pipeline/jobs/dead-letter','SKIPPED',4.30500003858469426632e-05);
INSERT INTO "ecluse_attempts" VALUES(8,4,'work',1,'FAILURE',1.79906585323799109459e+09,8.12899997981730848551e-05,1799065853.239,'{"type":"PermanentError","message":"no such article","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 49, in work\n    raise PermanentError(\"no such article\")\necluse.pipelines.definition.exceptions.PermanentError: no such article\n"}','3cd2d965740f','pipeline/jobs/dead-letter','FAILURE',8.12899997981730848551e-05);
INSERT INTO "ecluse_attempts" VALUES(10,1,'first',1,'SUCCESS',1.7990658532780559063e+09,8.9319999460713e-05,1799065853.279,NULL,'3cd2d965740f','pipeline/narrow/stopped-stage','SUCCESS',8.9319999460713e-05);
INSERT INTO "ecluse_attempts" VALUES(12,1,'first',1,'SUCCESS',1.79906585330691719055e+09,1.12980000267270952463e-04,1799065853.308,NULL,'3cd2d965740f','pipeline/jobs/woken','SUCCESS',1.12980000267270952463e-04);
INSERT INTO "ecluse_attempts" VALUES(13,1,'first',1,'SUCCESS',1.79906585330705285072e+09,3.85599996661767363548e-05,1799065853.308,NULL,'3cd2d965740f','pipeline/jobs/woken','SUCCESS',3.85599996661767363548e-05);
INSERT INTO "ecluse_attempts" VALUES(12,2,'both',1,'SUCCESS',1.79906585331113219261e+09,1.34070000058272853494e-04,1799065853.312,NULL,'3cd2d965740f','pipeline/jobs/woken','SUCCESS',1.34070000058272853494e-04);
INSERT INTO "ecluse_attempts" VALUES(13,2,'both',1,'SUCCESS',1.79906585331128549576e+09,7.13600002200109884143e-05,1799065853.312,NULL,'3cd2d965740f','pipeline/jobs/woken','SUCCESS',7.13600002200109884143e-05);
INSERT INTO "ecluse_attempts" VALUES(12,3,'sign-off',1,'SKIPPED',1.7990658533142580986e+09,4.59900002169888466597e-05,1799065853.315,NULL,'3cd2d965740f','pipeline/jobs/woken','SKIPPED',4.59900002169888466597e-05);
INSERT INTO "ecluse_attempts" VALUES(13,3,'sign-off',1,'SKIPPED',1.79906585331432700157e+09,1.01699988590553402901e-05,1799065853.315,NULL,'3cd2d965740f','pipeline/jobs/woken','SKIPPED',1.01699988590553402901e-05);
INSERT INTO "ecluse_attempts" VALUES(12,4,'work',1,'SUCCESS',1.79906585331814241409e+09,7.7949998740223236382e-05,1799065853.319,NULL,'3cd2d965740f','pipeline/jobs/woken','SUCCESS',7.7949998740223236382e-05);
INSERT INTO "ecluse_attempts" VALUES(13,4,'work',1,'SUCCESS',1.79906585331824016571e+09,2.96899997920263558626e-05,1799065853.319,NULL,'3cd2d965740f','pipeline/jobs/woken','SUCCESS',2.96899997920263558626e-05);
INSERT INTO "ecluse_attempts" VALUES(13,5,'last',0,'CANCELLED',1799065853.337,0.0,1799065853.337,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(14,1,'first',1,'SUCCESS',1.79906585338013195992e+09,8.3789998825523070991e-05,1799065853.381,NULL,'3cd2d965740f','pipeline/jobs/branch','SUCCESS',8.3789998825523070991e-05);
INSERT INTO "ecluse_attempts" VALUES(14,2,'both',1,'POSTPONED',1.79906585338405656815e+09,1.288399998884415254e-04,1799065853.385,NULL,'3cd2d965740f','pipeline/jobs/branch',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(15,1,'first',1,'SUCCESS',1.79906585341606283188e+09,7.99099998403107747436e-05,1799065853.417,NULL,'3cd2d965740f','pipeline/jobs/retry','SUCCESS',7.99099998403107747436e-05);
INSERT INTO "ecluse_attempts" VALUES(15,2,'both',1,'SUCCESS',1.7990658534211192131e+09,1.26240000099642202258e-04,1799065853.422,NULL,'3cd2d965740f','pipeline/jobs/retry','SUCCESS',1.26240000099642202258e-04);
INSERT INTO "ecluse_attempts" VALUES(15,3,'sign-off',1,'SKIPPED',1.7990658534243490696e+09,3.5749999369727447629e-05,1799065853.425,NULL,'3cd2d965740f','pipeline/jobs/retry','SKIPPED',3.5749999369727447629e-05);
INSERT INTO "ecluse_attempts" VALUES(15,4,'work',1,'FAILURE',1.79906585342812848091e+09,5.61300003028009086847e-05,1799065853.429,'{"type":"ConnectionError","message":"the warehouse is down","traceback":"Traceback (most recent call last):\n  File \"tests/upgrades/app.py\", line 47, in work\n    raise ConnectionError(\"the warehouse is down\")\nConnectionError: the warehouse is down\n"}','3cd2d965740f','pipeline/jobs/retry',NULL,NULL);
INSERT INTO "ecluse_attempts" VALUES(16,1,'first',1,'SUCCESS',1.79906585345998334885e+09,8.10599995020311325788e-05,1799065853.461,NULL,'3cd2d965740f','pipeline/jobs/dead-worker','SUCCESS',8.10599995020311325788e-05);
INSERT INTO "ecluse_attempts" VALUES(16,2,'both',1,'SUCCESS',1.79906585346412038803e+09,1.13649999548215419054e-04,1799065853.465,NULL,'3cd2d965740f','pipeline/jobs/dead-worker','SUCCESS',1.13649999548215419054e-04);
INSERT INTO "ecluse_attempts" VALUES(16,3,'sign-off',1,'SKIPPED',1.79906585346826291084e+09,3.33799998770700767636e-05,1799065853.469,NULL,'3cd2d965740f','pipeline/jobs/dead-worker','SKIPPED',3.33799998770700767636e-05);
INSERT INTO "ecluse_attempts" VALUES(17,1,'first',1,'SUCCESS',1.79906585350599622726e+09,7.77900004322873428464e-05,1799065853.507,NULL,'3cd2d965740f','pipeline/jobs/slot','SUCCESS',7.77900004322873428464e-05);
INSERT INTO "ecluse_attempts" VALUES(17,2,'both',1,'SUCCESS',1.79906585351012063026e+09,1.38060000608675181866e-04,1799065853.511,NULL,'3cd2d965740f','pipeline/jobs/slot','SUCCESS',1.38060000608675181866e-04);
INSERT INTO "ecluse_attempts" VALUES(17,3,'sign-off',1,'SKIPPED',1.79906585351528096199e+09,2.84100005956133827567e-05,1799065853.516,NULL,'3cd2d965740f','pipeline/jobs/slot','SKIPPED',2.84100005956133827567e-05);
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
INSERT INTO "ecluse_claims" VALUES('jobs','work','3cd2d965740f','',1,2,1,0,1799065856.516,0);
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
INSERT INTO "ecluse_counters" VALUES('ticks','first','steps','SUCCESS',1,1.36500000735395587981e-04);
INSERT INTO "ecluse_counters" VALUES('ticks','','ended','SUCCESS',1,6.20000362396240234375e-02);
INSERT INTO "ecluse_counters" VALUES('ticks','first','calls','',1,1.36500000735395587981e-04);
INSERT INTO "ecluse_counters" VALUES('ticks','','period','119937723',1,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('flows','charge','steps','SUCCESS',2,2.11990001844242215157e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge','calls','',2,2.11990001844242215157e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items:split','calls','',2,1.52339998749084770679e-04);
INSERT INTO "ecluse_counters" VALUES('flows','items.paid','calls','',2,1.11239998659584671259e-04);
INSERT INTO "ecluse_counters" VALUES('flows','charge:undo','calls','',1,1.13000000055762939155e-04);
INSERT INTO "ecluse_counters" VALUES('flows','','kept_signals','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','','submitted','',10,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','first','steps','SUCCESS',9,7.37539998226566240191e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','first','calls','',9,7.37539998226566240191e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','both','steps','SUCCESS',8,0.000999090001641889);
INSERT INTO "ecluse_counters" VALUES('jobs','both','calls','',9,1.12793000153033062816e-03);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','steps','SKIPPED',7,2.32469999900786206126e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','sign-off','calls','',8,2.69480000497424043715e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','SUCCESS',3,2.19929999730084091425e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','work','calls','',5,3.57349999831058084965e-04);
INSERT INTO "ecluse_counters" VALUES('jobs','last','steps','SUCCESS',1,5.22199989063665270805e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','SUCCESS',1,3.60000133514404296875e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','last','calls','',1,5.22199989063665270805e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','period','119937723',3,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','steps','FAILURE',1,8.12899997981730848551e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','FAILURE',1,3.10001373291015625e-02);
INSERT INTO "ecluse_counters" VALUES('jobs','work','dead_letters','',1,0.0);
INSERT INTO "ecluse_counters" VALUES('jobs','work','causes','PermanentError',1,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','','submitted','',2,0.0);
INSERT INTO "ecluse_counters" VALUES('narrow','first','steps','SUCCESS',1,8.9319999460713e-05);
INSERT INTO "ecluse_counters" VALUES('narrow','first','calls','',1,8.9319999460713e-05);
INSERT INTO "ecluse_counters" VALUES('jobs','','ended','CANCELLED',1,4.699993133544921875e-02);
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
INSERT INTO "ecluse_hints" VALUES(1,'189e7a688cf0410fbf88ecfccc37161e
directory');
INSERT INTO "ecluse_hints" VALUES(2,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(3,'82bcc5edc7574e08a57860977c0efbbd
approval-events
approval/01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "ecluse_hints" VALUES(4,'82bcc5edc7574e08a57860977c0efbbd
approval-events
approval/01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "ecluse_hints" VALUES(5,'23fbeea4baee46fbba3d8ca3e0ac77ef
workers');
INSERT INTO "ecluse_hints" VALUES(6,'23fbeea4baee46fbba3d8ca3e0ac77ef
work/jobs');
INSERT INTO "ecluse_hints" VALUES(7,'23fbeea4baee46fbba3d8ca3e0ac77ef
work/narrow');
INSERT INTO "ecluse_hints" VALUES(8,'23fbeea4baee46fbba3d8ca3e0ac77ef
work/ticks');
INSERT INTO "ecluse_hints" VALUES(9,'23fbeea4baee46fbba3d8ca3e0ac77ef
work/flows');
INSERT INTO "ecluse_hints" VALUES(10,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(11,'23fbeea4baee46fbba3d8ca3e0ac77ef
work/ticks');
INSERT INTO "ecluse_hints" VALUES(12,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval-events
approval/01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "ecluse_hints" VALUES(13,'23fbeea4baee46fbba3d8ca3e0ac77ef
ended/01a2e0ae58377facd5897cf7e86c2627');
INSERT INTO "ecluse_hints" VALUES(14,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval-events
approval/01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "ecluse_hints" VALUES(15,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(16,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5895-767c-a91f-cf667c731834
approval-events');
INSERT INTO "ecluse_hints" VALUES(17,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(18,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-58ae-7087-9e4b-f2fb93922b7b
approval-events');
INSERT INTO "ecluse_hints" VALUES(19,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(20,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-58db-7954-b9f0-1172c69fd83c
approval-events');
INSERT INTO "ecluse_hints" VALUES(21,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-58db-7954-b9f0-1172c69fd83c
approval-events');
INSERT INTO "ecluse_hints" VALUES(22,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(23,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5922-78f5-840a-ea0490fae80b
approval-events');
INSERT INTO "ecluse_hints" VALUES(24,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5922-78f5-840a-ea0490fae80b
approval-events');
INSERT INTO "ecluse_hints" VALUES(25,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(26,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5992-767e-8125-a54914388fe1
approval-events');
INSERT INTO "ecluse_hints" VALUES(27,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5992-767e-8125-a54914388fe1
approval-events');
INSERT INTO "ecluse_hints" VALUES(28,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(29,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5a9a-70fe-9dad-902777ceb94f
approval-events');
INSERT INTO "ecluse_hints" VALUES(30,'189e7a688cf0410fbf88ecfccc37161e
directory');
INSERT INTO "ecluse_hints" VALUES(31,'23fbeea4baee46fbba3d8ca3e0ac77ef
approvals');
INSERT INTO "ecluse_hints" VALUES(32,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5a9a-70fe-9dad-902777ceb94f
approval-events');
INSERT INTO "ecluse_hints" VALUES(33,'189e7a688cf0410fbf88ecfccc37161e
work/flows');
INSERT INTO "ecluse_hints" VALUES(34,'189e7a688cf0410fbf88ecfccc37161e
work/flows');
INSERT INTO "ecluse_hints" VALUES(35,'189e7a688cf0410fbf88ecfccc37161e
work/flows');
INSERT INTO "ecluse_hints" VALUES(36,'189e7a688cf0410fbf88ecfccc37161e
work/flows');
INSERT INTO "ecluse_hints" VALUES(37,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(38,'23fbeea4baee46fbba3d8ca3e0ac77ef
ended/01a2e0ae5cb96b87dd5f31540f228179');
INSERT INTO "ecluse_hints" VALUES(39,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(40,'23fbeea4baee46fbba3d8ca3e0ac77ef
approvals');
INSERT INTO "ecluse_hints" VALUES(41,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5cfd-708b-916f-e6b45840f2dd
approval-events');
INSERT INTO "ecluse_hints" VALUES(42,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(43,'23fbeea4baee46fbba3d8ca3e0ac77ef
ended/01a2e0ae5d18224f4cbb1402deb12bff');
INSERT INTO "ecluse_hints" VALUES(44,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(45,'189e7a688cf0410fbf88ecfccc37161e
work/narrow');
INSERT INTO "ecluse_hints" VALUES(46,'189e7a688cf0410fbf88ecfccc37161e
work/narrow');
INSERT INTO "ecluse_hints" VALUES(47,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/narrow');
INSERT INTO "ecluse_hints" VALUES(48,'189e7a688cf0410fbf88ecfccc37161e
work/narrow');
INSERT INTO "ecluse_hints" VALUES(49,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(50,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(51,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(52,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(53,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(54,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(55,'189e7a688cf0410fbf88ecfccc37161e
execution-ended
work/jobs
ended/01a2e0ae5d6953022507c323e7b44aa3');
INSERT INTO "ecluse_hints" VALUES(56,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(57,'23fbeea4baee46fbba3d8ca3e0ac77ef
approval/01a2e0ae-5d9d-7374-9a29-d31bd47bd634
approval-events');
INSERT INTO "ecluse_hints" VALUES(58,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(59,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(60,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(61,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(62,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(63,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(64,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(65,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(66,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(67,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(68,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(69,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(70,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(71,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(72,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(73,'23fbeea4baee46fbba3d8ca3e0ac77ef
drained/jobs');
INSERT INTO "ecluse_hints" VALUES(74,'189e7a688cf0410fbf88ecfccc37161e
work/jobs');
INSERT INTO "ecluse_hints" VALUES(75,'189e7a688cf0410fbf88ecfccc37161e
work/flows');
INSERT INTO "ecluse_hints" VALUES(76,'
work/jobs');
INSERT INTO "ecluse_hints" VALUES(77,'189e7a688cf0410fbf88ecfccc37161e
approvals');
INSERT INTO "ecluse_hints" VALUES(78,'189e7a688cf0410fbf88ecfccc37161e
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
INSERT INTO "ecluse_lanes" VALUES('flows','',-5,'acme',0,0,1799065853.017);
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
INSERT INTO "ecluse_maps" VALUES('01a2e0ae5bf764cca7d80c18f7f46c3f/2',2,'items:split',1,1,1,0,0);
INSERT INTO "ecluse_maps" VALUES('01a2e0ae5c562284d99ace22764cf599/2',4,'items:split',1,1,0,1,0);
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
INSERT INTO "ecluse_messages" VALUES(1,'01a2e0ae58377facd5897cf7e86c2627','ticks','a77c2a12cb7d1c777e48',NULL,'schedule/ticks/yearly-2027-01-04T12:30:51Z','1b56dd9c5873983c78a3653e49dabaaf',NULL,'SUCCESS',0,1799065851.963,1799065852.025,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(2,'01a2e0ae5bf764cca7d80c18f7f46c3f','flows','signal',0,NULL,'0773fc0282f12db3fa089017626142a8',NULL,'PENDING',0,1799065852.924,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(3,'01a2e0ae5c1e1306cc3cb4f1f9bf916d','flows','signal',NULL,NULL,NULL,NULL,'PENDING',0,1799065852.924,NULL,NULL,0,5,'acme',NULL,NULL,'01a2e0ae5bf764cca7d80c18f7f46c3f/2',0,NULL);
INSERT INTO "ecluse_messages" VALUES(4,'01a2e0ae5c562284d99ace22764cf599','flows','undo',0,NULL,'e29d0d5e2bf1db67bab2e1af41aab7ad',NULL,'PENDING',0,1799065853.014,NULL,NULL,0,5,'acme',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(5,'01a2e0ae5c6a4ce584f3bc61983adf80','flows','undo',NULL,NULL,NULL,NULL,'CANCELLED',0,1799065853.014,1799065853.064,NULL,1,5,'acme',NULL,NULL,'01a2e0ae5c562284d99ace22764cf599/2',0,NULL);
INSERT INTO "ecluse_messages" VALUES(6,'01a2e0ae5cb96b87dd5f31540f228179','jobs','finished',0,NULL,'9f5e4864c2034f3205b044c1518d83d0',NULL,'SUCCESS',0,1799065853.113,1799065853.149,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(7,'01a2e0ae5ce70bd80962364901e59dbd','jobs','approval',0,NULL,'b26f9b7addd3fe1ed7fad9de04b41014',NULL,'AWAITING_APPROVAL',0,1799065853.16,NULL,'01a2e0ae-5cfd-708b-916f-e6b45840f2dd',0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(8,'01a2e0ae5d18224f4cbb1402deb12bff','jobs','dead-letter',0,NULL,'fef23a060ce914430a32db71eb1fe8cb','k','FAILURE',0,1799065853.208,1799065853.239,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(9,'01a2e0ae5d480a5626fb3f4b9f6c02e6','jobs','its-key',0,NULL,'ecf300bb8e1923969eb4ec91a41d6c35','k','PENDING',0,1799065853.257,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(10,'01a2e0ae5d4c77bbc4af40ce01e8f8cf','narrow','stopped-stage',0,NULL,'11b100085079c72b6f9fd19fe80edae6',NULL,'PENDING',0,1799065853.261,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(11,'01a2e0ae5d643e2443dd83827f7d4e68','narrow','room',0,NULL,'c6451b77e8982f9ada1bbe29ac98a675',NULL,'PENDING',0,1799065853.285,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(12,'01a2e0ae5d6953022507c323e7b44aa2','jobs','woken',0,NULL,'f9ff21e6f93b5440c20ff2e63d7580c3',NULL,'PENDING',0,1799065853.29,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(13,'01a2e0ae5d6953022507c323e7b44aa3','jobs','woken',1,NULL,'07cdbb794df933c213a3e4ea9272ec36',NULL,'CANCELLED',0,1799065853.29,1799065853.337,NULL,1,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(14,'01a2e0ae5db67661cf0ac835b08d80f8','jobs','branch',0,NULL,'43d0fdcc5c26efd62aafe68ccdb62679',NULL,'PENDING',0,1799065853.367,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(15,'01a2e0ae5dd117f7c189e6bf25c0ec15','jobs','retry',0,NULL,'f11e2a886512dccc81934dc344c2d574',NULL,'PENDING',0,1799065853.393,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(16,'01a2e0ae5e042cc6cc1721c6b869faf8','jobs','dead-worker',0,NULL,'5c723eb8e6302fa628a252918ba6d95e',NULL,'PENDING',0,1799065853.444,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(17,'01a2e0ae5e3211cafbc8cb14b2cd8a48','jobs','slot',0,NULL,'b58e9c658bb8012906c10fe82637abf1',NULL,'PENDING',0,1799065853.49,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(18,'01a2e0ae5e6a34297c75f5883ba367c9','jobs','dispatcher',0,NULL,'281ae8d182962cc6557d3dda41de32df',NULL,'PENDING',0,1799065853.547,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(19,'01a2e0ae5e6c4f7b656b693fa3726193','flows','kept-signal',0,NULL,'c1346fe0cc16d1bdba125c9c9cc66ab3',NULL,'PENDING',0,1799065853.548,NULL,NULL,0,0,'',1.0,NULL,NULL,NULL,NULL);
INSERT INTO "ecluse_messages" VALUES(20,'01a2e0ae5e6f0f7afe5370732c0e3bfa','jobs','callers-transaction',0,NULL,'03c3aa6b5ddd1f49c7ef54d2b1a5a587',NULL,'PENDING',0,1799065853.553,NULL,NULL,0,0,'',NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "ecluse_pipelines" VALUES('jobs',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"both","kind":"parallel","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"sign-off","kind":"approval","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"work","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":12.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"first","kind":"stage","following":"both","each":null,"routes":{},"merge":null,"undo":null},{"name":"both","kind":"stage","following":"sign-off","each":null,"routes":{},"merge":null,"undo":null},{"name":"sign-off","kind":"approval","following":"work","each":null,"routes":{},"merge":null,"undo":null},{"name":"work","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',9999);
INSERT INTO "ecluse_pipelines" VALUES('narrow',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"last","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":1,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"first","kind":"stage","following":"last","each":null,"routes":{},"merge":null,"undo":null},{"name":"last","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',9999);
INSERT INTO "ecluse_pipelines" VALUES('ticks',1,'{"description":"","enabled":true,"stages":[{"name":"first","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"first","kind":"stage","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":["yearly"],"timetables":{"yearly":{"cron":"@yearly","time_zone":"UTC"}},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',10000);
INSERT INTO "ecluse_pipelines" VALUES('flows',1,'{"description":"","enabled":true,"stages":[{"name":"charge","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"charge:undo","kind":"undo","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"items:split","kind":"map","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false},{"name":"items.paid","kind":"wait","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items","takes_context":false},{"name":"items.pack","kind":"stage","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":"items","takes_context":false},{"name":"items:merge","kind":"join","description":"","enabled":true,"options":{"concurrency":1,"queue_size":10000,"timeout":300.0,"max_attempts":3,"backoff":{"initial":1.0,"multiplier":2.0,"maximum":60.0},"retryable":true,"optional":false,"rate_limit":null,"concurrency_per_key":null,"rate_limit_per_key":null,"batch_size":null,"batch_wait":0.0,"transactional":false,"pool":"default","aliases":[],"enabled":true},"aliases":[],"within":null,"takes_context":false}],"plan":{"stages":[{"name":"charge","kind":"stage","following":"items:split","each":null,"routes":{},"merge":null,"undo":"charge:undo"},{"name":"charge:undo","kind":"undo","following":null,"each":null,"routes":{},"merge":null,"undo":null},{"name":"items:split","kind":"map","following":null,"each":"items.paid","routes":{},"merge":"items:merge","undo":null},{"name":"items.paid","kind":"wait","following":"items.pack","each":null,"routes":{},"merge":null,"undo":null},{"name":"items.pack","kind":"stage","following":"items:merge","each":null,"routes":{},"merge":null,"undo":null},{"name":"items:merge","kind":"join","following":null,"each":null,"routes":{},"merge":null,"undo":null}]},"schedules":[],"timetables":{},"input":{"json_schema":{},"fields":[]},"has_on_failure":false}',10000);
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
INSERT INTO "ecluse_queue" VALUES(2,'flows',NULL,5,'acme','items:split',1,7.87799999670824e-05,0,'joining','9bbcd32a514d','map',2,NULL,'pipeline/flows/signal',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(3,'flows',NULL,5,'acme','items.paid',1,4.87500001327134668827e-05,0,'listening','9bbcd32a514d','wait',1,NULL,'pipeline/flows/signal~dfa2ed45',NULL,1023,0,0,NULL,'signal',NULL);
INSERT INTO "ecluse_queue" VALUES(4,'flows',NULL,5,'acme','charge:undo',0,1.13000000055762939155e-04,0,'delayed','9bbcd32a514d','undo',5,NULL,'pipeline/flows/undo',1799065865.096,1023,0,0,NULL,NULL,'CANCELLED');
INSERT INTO "ecluse_queue" VALUES(7,'jobs',NULL,0,'','sign-off',1,3.70100005966378375888e-05,0,'awaiting','8182d41b099a','approval',3,NULL,'pipeline/jobs/approval',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(8,'jobs','k',0,'','work',1,8.12899997981730848551e-05,0,'dead','8182d41b099a','stage',4,NULL,'pipeline/jobs/dead-letter',NULL,1023,0,0,'PermanentError',NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(9,'jobs','k',0,'','',0,0.0,0,'blocked',NULL,'',0,NULL,NULL,NULL,27,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(10,'narrow',NULL,0,'','last',0,0.0,0,'ready','cfe5648b4846','stage',1,NULL,'pipeline/narrow/stopped-stage',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(11,'narrow',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,24,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(12,'jobs',NULL,0,'','last',0,0.0,0,'ready','8182d41b099a','stage',4,NULL,'pipeline/jobs/woken',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(14,'jobs',NULL,0,'','both',0,1.288399998884415254e-04,0,'delayed','8182d41b099a','stage',2,NULL,'pipeline/jobs/branch',1799065865.385,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(15,'jobs',NULL,0,'','work',1,5.61300003028009086847e-05,0,'retrying','8182d41b099a','stage',4,NULL,'pipeline/jobs/retry',1799065865.429,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(16,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'3cd2d965740f','pipeline/jobs/dead-worker',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(17,'jobs',NULL,0,'','work',0,0.0,0,'claimed','8182d41b099a','stage',4,'3cd2d965740f','pipeline/jobs/slot',NULL,1023,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(18,'jobs',NULL,0,'','',0,0.0,0,'ready',NULL,'',0,NULL,NULL,NULL,30,0,0,NULL,NULL,NULL);
INSERT INTO "ecluse_queue" VALUES(19,'flows',NULL,0,'','',0,0.0,0,'delayed',NULL,'',0,NULL,NULL,1799065854.548,31,0,0,NULL,NULL,NULL);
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
INSERT INTO "ecluse_signals" VALUES('flows','kept signal','items.paid','6d9695b0f6f0de8c737c15a199b16580','null',1799065853.107,NULL);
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
INSERT INTO "ecluse_stages" VALUES('ticks','first',0,0.0,1.36500000735395587981e-04,'{"-51":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','',0,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','charge',0,0.0,1.05995000922121107578e-04,'{"-53":2}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','items:split',0,0.0,7.61699993745423853397e-05,'{"-54":1,"-55":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,1,0);
INSERT INTO "ecluse_stages" VALUES('flows','items.paid',0,0.0,5.56199993297923356295e-05,'{"-57":1,"-56":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,1,0,0,0);
INSERT INTO "ecluse_stages" VALUES('flows','charge:undo',0,0.0,1.13000000055762939155e-04,'{"-52":1}',0,0.0,NULL,0.0,0,0,0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','',0,0.0,NULL,'{}',17,0.0,NULL,0.0,0,0,0,0,0,0,1,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','first',0,0.0,8.19488886918407e-05,'{"-53":1,"-54":5,"-52":1,"-59":1,"-55":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','both',0,0.0,1.25325555725592304064e-04,'{"-52":4,"-51":4,"-55":1}',0,0.0,NULL,0.0,0,0,0,0,0,1,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','sign-off',0,0.0,3.36850000621780054644e-05,'{"-59":4,"-58":2,"-66":1,"-60":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,1,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('jobs','work',0,0.0,7.1469999966211616993e-05,'{"-52":1,"-54":1,"-55":1,"-60":1,"-56":1}',0,0.0,NULL,0.0,0,0,0,2,1,0,0,0,0,0,0,0,1);
INSERT INTO "ecluse_stages" VALUES('jobs','last',1,0.0,5.22199989063665270805e-05,'{"-57":1}',0,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','last',1,0.0,NULL,'{}',0,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','',0,0.0,NULL,'{}',11,0.0,NULL,0.0,0,0,1,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "ecluse_stages" VALUES('narrow','first',0,0.0,8.9319999460713e-05,'{"-54":1}',0,0.0,NULL,0.0,0,0,0,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE ecluse_values (
	seq BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT ecluse_values_pkey PRIMARY KEY (seq, name)
);
INSERT INTO "ecluse_values" VALUES(1,'payload','{"wait":"tick","ran":["before"]}');
INSERT INTO "ecluse_values" VALUES(1,'metadata','{"schedule":"yearly","scheduled_at":"2027-01-04T12:30:51Z"}');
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
INSERT INTO "ecluse_workers" VALUES('3cd2d965740f','{"jobs":{"stages":["first","both","sign-off","work","last"],"plan":["first","both","sign-off","work","last"]},"narrow":{"stages":["first","last"],"plan":["first","last"]},"ticks":{"stages":["first"],"plan":["first"]},"flows":{"stages":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"],"plan":["charge","charge:undo","items:split","items.paid","items.pack","items:merge"]}}',1799065856.369);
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
INSERT INTO "workflow_changes" VALUES('acme',1,'person.changed',1799065849.175,NULL,NULL,'ana','{"before":null,"after":{"name":"Ana","email":"ana@example.com","manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',2,'person.changed',1799065849.175,NULL,NULL,'bob','{"before":null,"after":{"name":"Bob","email":"bob@example.com","manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',3,'person.changed',1799065849.175,NULL,NULL,'cleo','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',4,'person.changed',1799065849.175,NULL,NULL,'dan','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',5,'person.changed',1799065849.175,NULL,NULL,'eve','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":[],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',6,'person.changed',1799065849.175,NULL,NULL,'hana','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["HR_MANAGER"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',7,'person.changed',1799065849.175,NULL,NULL,'root','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["WORKFLOW_ADMIN"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',8,'person.changed',1799065849.175,NULL,NULL,'b1','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',9,'person.changed',1799065849.175,NULL,NULL,'b2','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',10,'person.changed',1799065849.175,NULL,NULL,'b3','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["BOARD"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',11,'person.changed',1799065849.175,NULL,NULL,'lea','{"before":null,"after":{"name":null,"email":null,"manager":null,"department":null,"roles":["LEGAL"],"active":true,"attributes":{},"language":null,"calendar":null}}');
INSERT INTO "workflow_changes" VALUES('acme',12,'circuit.published',1799065849.181,NULL,NULL,'manager','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',13,'circuit.published',1799065849.185,NULL,NULL,'board','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',14,'circuit.published',1799065849.187,NULL,NULL,'two','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',15,'circuit.published',1799065849.19,NULL,NULL,'deadline','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',16,'circuit.published',1799065849.192,NULL,NULL,'reminder','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',17,'circuit.published',1799065849.194,NULL,NULL,'legal','{"before":null,"after":{"version":1}}');
INSERT INTO "workflow_changes" VALUES('acme',18,'person.changed',1799065852.717,NULL,NULL,'lea','{"before":{"active":true},"after":{"active":false}}');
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
INSERT INTO "workflow_definitions" VALUES('01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','acme','manager',1,'E',NULL,0,1,'2027-01-04 12:30:49.180000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0ae-4d60-7aa8-801f-c45643afe478','acme','board',1,'E',NULL,0,1,'2027-01-04 12:30:49.185000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0ae-4d62-7f93-a82d-515009d7102b','acme','two',1,'E',NULL,0,1,'2027-01-04 12:30:49.187000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0ae-4d65-75ba-899e-ffcc8b8d9a35','acme','deadline',1,'E',NULL,0,1,'2027-01-04 12:30:49.189000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0ae-4d67-76c8-bb9b-221b0ae78a70','acme','reminder',1,'E',NULL,0,1,'2027-01-04 12:30:49.191000',NULL,0);
INSERT INTO "workflow_definitions" VALUES('01a2e0ae-4d69-77c6-993f-7c3c779ab221','acme','legal',1,'E',NULL,0,1,'2027-01-04 12:30:49.193000',NULL,0);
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
INSERT INTO "workflow_directories" VALUES('acme','01a2e0ae-5b2b-700f-a102-c530274f1938',NULL,NULL,0);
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
INSERT INTO "workflow_events" VALUES('acme',1,'01a2e0ae-52ab-72f0-809e-f74f56a730ce','approval.started','2027-01-04 12:30:50.539000','ana',NULL,'{"entity_type":"E","entity_id":"own directory","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',2,'01a2e0ae-52ab-72f0-809e-f74f56a730ce','step.assigned','2027-01-04 12:30:50.594000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',3,'01a2e0ae-52ab-72f0-809e-f74f56a730ce','step.approved','2027-01-04 12:30:50.619000','bob',NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.025,"action_id":"01a2e0ae-52fb-779f-ad3b-769baa1a2bc9"}');
INSERT INTO "workflow_events" VALUES('acme',4,'01a2e0ae-52ab-72f0-809e-f74f56a730ce','step.assigned','2027-01-04 12:30:50.649000',NULL,NULL,'{"entity_type":"E","entity_id":"own directory","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',5,'01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71','approval.started','2027-01-04 12:30:51.937000','ana',NULL,'{"entity_type":"E","entity_id":"closed","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',6,'01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71','step.assigned','2027-01-04 12:30:51.978000',NULL,NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',7,'01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71','step.rejected','2027-01-04 12:30:52.015000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.037,"action_id":"01a2e0ae-586f-74bc-a2a8-fa20cb2d0ab1"}');
INSERT INTO "workflow_events" VALUES('acme',8,'01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71','approval.closed','2027-01-04 12:30:52.044000','bob',NULL,'{"entity_type":"E","entity_id":"closed","status":"REJECTED","step":1,"approved_by":[],"reason_code":"step_rejected","reason_values":{"actor":"bob","step":{"code":"step","values":{"number":1,"name":"Direct_Manager"}}}}');
INSERT INTO "workflow_events" VALUES('acme',9,'01a2e0ae-5895-767c-a91f-cf667c731834','approval.started','2027-01-04 12:30:52.053000','ana',NULL,'{"entity_type":"E","entity_id":"person","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',10,'01a2e0ae-5895-767c-a91f-cf667c731834','step.assigned','2027-01-04 12:30:52.068000',NULL,NULL,'{"entity_type":"E","entity_id":"person","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',11,'01a2e0ae-58ae-7087-9e4b-f2fb93922b7b','approval.started','2027-01-04 12:30:52.077000','ana',NULL,'{"entity_type":"E","entity_id":"reminder","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',12,'01a2e0ae-58ae-7087-9e4b-f2fb93922b7b','step.assigned','2027-01-04 12:30:52.100000',NULL,NULL,'{"entity_type":"E","entity_id":"reminder","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',13,'01a2e0ae-58db-7954-b9f0-1172c69fd83c','approval.started','2027-01-04 12:30:52.123000','ana',NULL,'{"entity_type":"E","entity_id":"quorum","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',14,'01a2e0ae-58db-7954-b9f0-1172c69fd83c','step.assigned','2027-01-04 12:30:52.161000',NULL,NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"assignees":["b1","b2","b3"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',15,'01a2e0ae-58db-7954-b9f0-1172c69fd83c','step.voted','2027-01-04 12:30:52.169000','b1',NULL,'{"entity_type":"E","entity_id":"quorum","status":"IN_PROGRESS","step":1,"approved_by":[],"authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}],"waited":0.008,"action_id":"01a2e0ae-590a-7251-865e-c2a6bebeda04"}');
INSERT INTO "workflow_events" VALUES('acme',16,'01a2e0ae-5922-78f5-840a-ea0490fae80b','approval.started','2027-01-04 12:30:52.194000','ana',NULL,'{"entity_type":"E","entity_id":"delegate","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',17,'01a2e0ae-5922-78f5-840a-ea0490fae80b','step.assigned','2027-01-04 12:30:52.272000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',18,'01a2e0ae-5922-78f5-840a-ea0490fae80b','step.delegated','2027-01-04 12:30:52.286000','bob',NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"to":"eve","approved_by":[],"action_id":"01a2e0ae-597e-7bcf-a241-71265199c8aa"}');
INSERT INTO "workflow_events" VALUES('acme',19,'01a2e0ae-5922-78f5-840a-ea0490fae80b','step.assigned','2027-01-04 12:30:52.296000',NULL,NULL,'{"entity_type":"E","entity_id":"delegate","status":"IN_PROGRESS","step":1,"assignees":["eve"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',20,'01a2e0ae-5992-767e-8125-a54914388fe1','approval.started','2027-01-04 12:30:52.306000','ana',NULL,'{"entity_type":"E","entity_id":"signalled","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',21,'01a2e0ae-5992-767e-8125-a54914388fe1','step.assigned','2027-01-04 12:30:52.481000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',22,'01a2e0ae-5992-767e-8125-a54914388fe1','step.approved','2027-01-04 12:30:52.549000','bob',NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":1,"approved_by":["bob"],"authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}],"waited":0.068,"action_id":"82d14b86-d757-44a6-9ba0-42d5a28b20c7"}');
INSERT INTO "workflow_events" VALUES('acme',23,'01a2e0ae-5992-767e-8125-a54914388fe1','step.assigned','2027-01-04 12:30:52.549000',NULL,NULL,'{"entity_type":"E","entity_id":"signalled","status":"IN_PROGRESS","step":2,"assignees":["hana"],"approved_by":["bob"]}');
INSERT INTO "workflow_events" VALUES('acme',24,'01a2e0ae-5a9a-70fe-9dad-902777ceb94f','approval.started','2027-01-04 12:30:52.570000','ana',NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',25,'01a2e0ae-5a9a-70fe-9dad-902777ceb94f','step.assigned','2027-01-04 12:30:52.692000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"assignees":["lea"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',26,'01a2e0ae-5a9a-70fe-9dad-902777ceb94f','step.unassigned','2027-01-04 12:30:52.902000',NULL,NULL,'{"entity_type":"E","entity_id":"nobody eligible","status":"IN_PROGRESS","step":1,"approved_by":[],"reason_code":"nobody_eligible","reason_values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}}');
INSERT INTO "workflow_events" VALUES('acme',27,'01a2e0ae-5cfd-708b-916f-e6b45840f2dd','approval.started','2027-01-04 12:30:53.180000','ana',NULL,'{"entity_type":"E","entity_id":"01a2e0ae5ce70bd80962364901e59dbd","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',28,'01a2e0ae-5cfd-708b-916f-e6b45840f2dd','step.assigned','2027-01-04 12:30:53.200000',NULL,NULL,'{"entity_type":"E","entity_id":"01a2e0ae5ce70bd80962364901e59dbd","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',29,'01a2e0ae-5d9d-7374-9a29-d31bd47bd634','approval.started','2027-01-04 12:30:53.341000','ana',NULL,'{"entity_type":"E","entity_id":"deadline","status":"PENDING","approved_by":[]}');
INSERT INTO "workflow_events" VALUES('acme',30,'01a2e0ae-5d9d-7374-9a29-d31bd47bd634','step.assigned','2027-01-04 12:30:53.359000',NULL,NULL,'{"entity_type":"E","entity_id":"deadline","status":"IN_PROGRESS","step":1,"assignees":["bob"],"approved_by":[]}');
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
INSERT INTO "workflow_instances" VALUES('01a2e0ae-52ab-72f0-809e-f74f56a730ce','acme','01a2e0ae-4d62-7f93-a82d-515009d7102b','E','own directory','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-04 12:30:50.539000',NULL,4,NULL,NULL,1799065850.539,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71','acme','01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','E','closed','ana','ana',NULL,'{}','REJECTED',NULL,NULL,0,0,'2027-01-04 12:30:51.937000','2027-01-04 12:30:52.044000',4,NULL,NULL,1799065851.937,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5895-767c-a91f-cf667c731834','acme','01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','E','person','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:30:52.053000',NULL,2,NULL,NULL,1799065852.053,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-58ae-7087-9e4b-f2fb93922b7b','acme','01a2e0ae-4d67-76c8-bb9b-221b0ae78a70','E','reminder','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:30:52.077000',NULL,2,NULL,NULL,1799065852.077,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-58db-7954-b9f0-1172c69fd83c','acme','01a2e0ae-4d60-7aa8-801f-c45643afe478','E','quorum','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:30:52.123000',NULL,3,NULL,NULL,1799065852.123,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5922-78f5-840a-ea0490fae80b','acme','01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','E','delegate','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:30:52.194000',NULL,4,NULL,NULL,1799065852.194,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5992-767e-8125-a54914388fe1','acme','01a2e0ae-4d62-7f93-a82d-515009d7102b','E','signalled','ana','ana',NULL,'{}','IN_PROGRESS',2,NULL,0,0,'2027-01-04 12:30:52.306000',NULL,4,NULL,NULL,1799065852.306,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5a9a-70fe-9dad-902777ceb94f','acme','01a2e0ae-4d69-77c6-993f-7c3c779ab221','E','nobody eligible','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,1,1,'2027-01-04 12:30:52.570000',NULL,3,NULL,NULL,1799065852.57,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5cfd-708b-916f-e6b45840f2dd','acme','01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','E','01a2e0ae5ce70bd80962364901e59dbd','ana','ana',NULL,'{}','IN_PROGRESS',1,NULL,0,0,'2027-01-04 12:30:53.180000',NULL,2,NULL,NULL,1799065853.18,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5d9d-7374-9a29-d31bd47bd634','acme','01a2e0ae-4d65-75ba-899e-ffcc8b8d9a35','E','deadline','ana','ana',NULL,'{}','IN_PROGRESS',1,'2027-01-04 12:31:05.359000',0,0,'2027-01-04 12:30:53.341000',NULL,2,NULL,NULL,1799065853.341,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5e77-7823-98d0-1d88c4829943','acme','01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','E','stored decision','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-04 12:30:53.559000',NULL,0,'[{"id":"01a2e0ae-5e79-79e6-9a4b-ef2356913dd4","at":"2027-01-04T12:30:53.561000Z","verb":"approve","actor":"bob","step":1,"comment":null,"to":null,"from_":null,"review":null,"revision":1,"data":null,"by_machine":false,"facts":{"people":{"ana":{"name":null,"email":null,"manager":"bob","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"ana"},"bob":{"name":null,"email":null,"manager":"cleo","department":"ops","roles":[],"active":true,"attributes":{},"language":null,"calendar":null,"id":"bob"}},"departments":{},"holders":{},"absences":{}}}]',1799065855.561,1799065853.559,NULL,NULL,1,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_instances" VALUES('01a2e0ae-5e81-77b8-ac12-42bcf5247043','acme','01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f','E','unstarted','ana','ana',NULL,'{}','PENDING',1,NULL,0,0,'2027-01-04 12:30:53.569000',NULL,0,NULL,1799065853.569,1799065853.569,NULL,NULL,1,NULL,NULL,NULL,NULL);
CREATE TABLE workflow_participants (
	tenant_id TEXT NOT NULL, 
	person TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	step INTEGER, 
	urgency BIGINT, 
	CONSTRAINT workflow_participants_pkey PRIMARY KEY (tenant_id, person, instance_id)
);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-52ab-72f0-809e-f74f56a730ce',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-52ab-72f0-809e-f74f56a730ce',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e0ae-52ab-72f0-809e-f74f56a730ce',2,101799065850649000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5895-767c-a91f-cf667c731834',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-5895-767c-a91f-cf667c731834',1,101799065852068000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b',1,101799065852100000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-58db-7954-b9f0-1172c69fd83c',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b1','01a2e0ae-58db-7954-b9f0-1172c69fd83c',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','b2','01a2e0ae-58db-7954-b9f0-1172c69fd83c',1,101799065852161000);
INSERT INTO "workflow_participants" VALUES('acme','b3','01a2e0ae-58db-7954-b9f0-1172c69fd83c',1,101799065852161000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5922-78f5-840a-ea0490fae80b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-5922-78f5-840a-ea0490fae80b',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','eve','01a2e0ae-5922-78f5-840a-ea0490fae80b',1,101799065852272000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5992-767e-8125-a54914388fe1',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-5992-767e-8125-a54914388fe1',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','hana','01a2e0ae-5992-767e-8125-a54914388fe1',2,101799065852549000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5a9a-70fe-9dad-902777ceb94f',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','lea','01a2e0ae-5a9a-70fe-9dad-902777ceb94f',1,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5cfd-708b-916f-e6b45840f2dd',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-5cfd-708b-916f-e6b45840f2dd',1,101799065853200000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5d9d-7374-9a29-d31bd47bd634',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','bob','01a2e0ae-5d9d-7374-9a29-d31bd47bd634',1,1799065865359000);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5e77-7823-98d0-1d88c4829943',NULL,NULL);
INSERT INTO "workflow_participants" VALUES('acme','ana','01a2e0ae-5e81-77b8-ac12-42bcf5247043',NULL,NULL);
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
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d5a-7c4f-bcfa-0f3cc667a98f',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d60-7aa8-801f-c45643afe478',1,'Role','ROLE',0,'STOP','{"role":"BOARD","quorum":2}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d62-7f93-a82d-515009d7102b',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d62-7f93-a82d-515009d7102b',2,'Hr_Manager','HR_MANAGER',0,'STOP','{}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d65-75ba-899e-ffcc8b8d9a35',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"due_in":"PT12S"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d67-76c8-bb9b-221b0ae78a70',1,'Direct_Manager','DIRECT_MANAGER',0,'STOP','{"remind_every":"P30D"}');
INSERT INTO "workflow_step_definitions" VALUES('01a2e0ae-4d69-77c6-993f-7c3c779ab221',1,'Legal','ROLE',0,'STOP','{"role":"LEGAL"}');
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
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-52ab-72f0-809e-f74f56a730ce',1,'Direct_Manager','APPROVED','2027-01-04 12:30:50.594000',NULL,'bob','2027-01-04 12:30:50.619000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T12:30:50.619000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-52ab-72f0-809e-f74f56a730ce',2,'Hr_Manager','PENDING','2027-01-04 12:30:50.649000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71',1,'Direct_Manager','REJECTED','2027-01-04 12:30:51.978000',NULL,'bob','2027-01-04 12:30:52.015000',NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5895-767c-a91f-cf667c731834',1,'Direct_Manager','PENDING','2027-01-04 12:30:52.068000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-58ae-7087-9e4b-f2fb93922b7b',1,'Direct_Manager','PENDING','2027-01-04 12:30:52.100000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1,"remind_at":"2027-02-03T12:30:52.100000Z"}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-58db-7954-b9f0-1172c69fd83c',1,'Role','PENDING','2027-01-04 12:30:52.161000',NULL,NULL,NULL,NULL,'{"assignees":["b2","b3"],"votes":[{"actor":"b1","seat":"b1","at":"2027-01-04T12:30:52.169000Z","authority":[{"person":"b1","basis":"approver","approver_type":"ROLE","role":"BOARD"}]}],"votes_needed":2}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5922-78f5-840a-ea0490fae80b',1,'Direct_Manager','PENDING','2027-01-04 12:30:52.272000',NULL,NULL,NULL,NULL,'{"assignees":["eve"],"votes_needed":1,"delegations":[{"giver":"bob","to":"eve","whole":true}],"acting_for":{"eve":"bob"}}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5992-767e-8125-a54914388fe1',1,'Direct_Manager','APPROVED','2027-01-04 12:30:52.481000',NULL,'bob','2027-01-04 12:30:52.549000',NULL,'{"assignees":["bob"],"votes":[{"actor":"bob","seat":"bob","at":"2027-01-04T12:30:52.549000Z","authority":[{"person":"bob","basis":"approver","approver_type":"DIRECT_MANAGER"}]}],"votes_needed":1,"passed":[""]}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5992-767e-8125-a54914388fe1',2,'Hr_Manager','PENDING','2027-01-04 12:30:52.549000',NULL,NULL,NULL,NULL,'{"assignees":["hana"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5a9a-70fe-9dad-902777ceb94f',1,'Legal','PENDING','2027-01-04 12:30:52.692000',NULL,NULL,NULL,NULL,'{"reason":{"code":"nobody_eligible","values":{"tried":[{"code":"tried","values":{"approver":{"code":"role","values":{"role":"LEGAL"}},"people":[{"code":"person","values":{"person":"lea","fact":{"code":"is_inactive","values":{}}}}]}}]}},"awaited":["lea"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5cfd-708b-916f-e6b45840f2dd',1,'Direct_Manager','PENDING','2027-01-04 12:30:53.200000',NULL,NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5d9d-7374-9a29-d31bd47bd634',1,'Direct_Manager','PENDING','2027-01-04 12:30:53.359000','2027-01-04 12:31:05.359000',NULL,NULL,NULL,'{"assignees":["bob"],"votes_needed":1}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5e77-7823-98d0-1d88c4829943',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
INSERT INTO "workflow_step_instances" VALUES('01a2e0ae-5e81-77b8-ac12-42bcf5247043',1,'Direct_Manager','PENDING',NULL,NULL,NULL,NULL,NULL,'{}');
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
INSERT INTO "workflow_subscriptions" VALUES('ecluse:pipelines','acme',30,0,NULL,1799065853.398,'01a2e0ae-5dcc-7a08-9e62-034155f67a21');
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
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','b1','approved',1,0.008);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','bob','approved',2,0.093);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','','','bob','rejected',1,0.037);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','','','rejected',1,0.107);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','manager','Direct_Manager','','rejected',1,0.037);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','2027-01-04','two','Direct_Manager','','approved',2,0.093);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','b1','approved',1,0.008);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','approved',2,0.093);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','','','bob','rejected',1,0.037);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','board','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','deadline','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','legal','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','rejected',1,0.107);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','','','started',4,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','manager','Direct_Manager','','rejected',1,0.037);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','reminder','','','started',1,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','','','started',2,0.0);
INSERT INTO "workflow_tallies" VALUES('acme','month 2027-01','two','Direct_Manager','','approved',2,0.093);
CREATE TABLE workflow_terms (
	tenant_id TEXT NOT NULL, 
	term TEXT NOT NULL, 
	instance_id TEXT NOT NULL, 
	CONSTRAINT workflow_terms_pkey PRIMARY KEY (tenant_id, term, instance_id)
)
 WITHOUT ROWID

;
INSERT INTO "workflow_terms" VALUES('acme','circuit:board','01a2e0ae-58db-7954-b9f0-1172c69fd83c');
INSERT INTO "workflow_terms" VALUES('acme','circuit:deadline','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','circuit:legal','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0ae-5895-767c-a91f-cf667c731834');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0ae-5cfd-708b-916f-e6b45840f2dd');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','circuit:manager','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','circuit:reminder','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','circuit:two','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','decided:b1','01a2e0ae-58db-7954-b9f0-1172c69fd83c');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "workflow_terms" VALUES('acme','decided:bob','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:01a2e0ae5ce70bd80962364901e59dbd','01a2e0ae-5cfd-708b-916f-e6b45840f2dd');
INSERT INTO "workflow_terms" VALUES('acme','word:clo','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "workflow_terms" VALUES('acme','word:clos','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "workflow_terms" VALUES('acme','word:close','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "workflow_terms" VALUES('acme','word:closed','01a2e0ae-5821-7aa1-ab9c-a80cd9a15d71');
INSERT INTO "workflow_terms" VALUES('acme','word:dea','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','word:dead','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','word:deadl','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','word:deadli','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','word:deadlin','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','word:deadline','01a2e0ae-5d9d-7374-9a29-d31bd47bd634');
INSERT INTO "workflow_terms" VALUES('acme','word:dec','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:deci','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:decis','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:decisi','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:decisio','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:decision','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:del','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','word:dele','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','word:deleg','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','word:delega','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','word:delegat','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','word:delegate','01a2e0ae-5922-78f5-840a-ea0490fae80b');
INSERT INTO "workflow_terms" VALUES('acme','word:dir','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:dire','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:direc','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:direct','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:directo','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:director','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:directory','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:eli','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:elig','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:eligi','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:eligib','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:eligibl','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:eligible','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:nob','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:nobo','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:nobod','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:nobody','01a2e0ae-5a9a-70fe-9dad-902777ceb94f');
INSERT INTO "workflow_terms" VALUES('acme','word:own','01a2e0ae-52ab-72f0-809e-f74f56a730ce');
INSERT INTO "workflow_terms" VALUES('acme','word:per','01a2e0ae-5895-767c-a91f-cf667c731834');
INSERT INTO "workflow_terms" VALUES('acme','word:pers','01a2e0ae-5895-767c-a91f-cf667c731834');
INSERT INTO "workflow_terms" VALUES('acme','word:perso','01a2e0ae-5895-767c-a91f-cf667c731834');
INSERT INTO "workflow_terms" VALUES('acme','word:person','01a2e0ae-5895-767c-a91f-cf667c731834');
INSERT INTO "workflow_terms" VALUES('acme','word:quo','01a2e0ae-58db-7954-b9f0-1172c69fd83c');
INSERT INTO "workflow_terms" VALUES('acme','word:quor','01a2e0ae-58db-7954-b9f0-1172c69fd83c');
INSERT INTO "workflow_terms" VALUES('acme','word:quoru','01a2e0ae-58db-7954-b9f0-1172c69fd83c');
INSERT INTO "workflow_terms" VALUES('acme','word:quorum','01a2e0ae-58db-7954-b9f0-1172c69fd83c');
INSERT INTO "workflow_terms" VALUES('acme','word:rem','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','word:remi','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','word:remin','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','word:remind','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','word:reminde','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','word:reminder','01a2e0ae-58ae-7087-9e4b-f2fb93922b7b');
INSERT INTO "workflow_terms" VALUES('acme','word:sig','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:sign','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:signa','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:signal','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:signall','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:signalle','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:signalled','01a2e0ae-5992-767e-8125-a54914388fe1');
INSERT INTO "workflow_terms" VALUES('acme','word:sto','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:stor','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:store','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:stored','01a2e0ae-5e77-7823-98d0-1d88c4829943');
INSERT INTO "workflow_terms" VALUES('acme','word:uns','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','word:unst','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','word:unsta','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','word:unstar','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','word:unstart','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarte','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
INSERT INTO "workflow_terms" VALUES('acme','word:unstarted','01a2e0ae-5e81-77b8-ac12-42bcf5247043');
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
INSERT INTO "workflow_totals" VALUES('acme',30,9,3,130,3,3,3,3,3,3,3,3,0);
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
CREATE UNIQUE INDEX workflow_instances_one_replacement ON workflow_instances (replaces) WHERE replaces IS NOT NULL AND status <> 'CANCELLED';
CREATE INDEX workflow_digests_to_send ON workflow_digests (try_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ecluse_messages',20);
COMMIT;
