#!/bin/sh
# The jobs before and after Temporal's start. Each can be repeated, and `schema` also upgrades.
set -eu

install_schema() {
    tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u temporal --db $1"
    $tool setup-schema -v 0.0
    $tool update-schema -d "/etc/temporal/schema/postgresql/v12/$2/versioned"
}

case $1 in
schema)
    install_schema temporal temporal
    install_schema temporal_visibility visibility
    ;;
namespace)
    name=${TEMPORAL_NAMESPACE:-default}
    temporal operator namespace describe --namespace "$name" >/dev/null 2>&1 ||
        temporal operator namespace create --namespace "$name" --retention 72h
    ;;
esac
