-- Run by psql when PostgreSQL first starts. Écluse and Temporal cannot open each other's data.
\getenv ecluse_password ECLUSE_DB_PASSWORD
\getenv temporal_password TEMPORAL_DB_PASSWORD

CREATE ROLE ecluse LOGIN PASSWORD :'ecluse_password';
CREATE ROLE temporal LOGIN PASSWORD :'temporal_password';

CREATE DATABASE ecluse OWNER ecluse;
CREATE DATABASE temporal OWNER temporal;
CREATE DATABASE temporal_visibility OWNER temporal;

REVOKE CONNECT ON DATABASE ecluse, temporal, temporal_visibility FROM PUBLIC;
