package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertMaps;

import org.junit.jupiter.api.Test;

class SchemaProcessorTest {
    private static final String SCHEMA = """
            'type': 'schema-processor', 'name': 'Sign-ins',
            'schema': {'schema_type': 'ocsf', 'version': '1.5.0', 'class_uid': 3002, 'class_name': 'Authentication'},
            'mappers': [
              {'type': 'schema-remapper', 'name': 'User', 'sources': ['who'], 'target': 'ocsf.user.name'},
              {'type': 'schema-category-mapper', 'name': 'Activity', 'targets': {'name': 'ocsf.activity', 'id': 'ocsf.activity_id'},
               'categories': [{'filter': {'query': '@op:in'}, 'name': 'Logon', 'id': 1}, {'filter': {'query': '*'}, 'name': 'Other', 'id': 99}],
               'fallback': {'values': {'ocsf.activity': 'Other'}, 'sources': {'ocsf.activity': ['op']}}}]""";
    private static final String CLASS = "'class_uid': 3002, 'class_name': 'Authentication', 'category_uid': 3,"
            + " 'category_name': 'Identity & Access Management', 'metadata': {'version': '1.5.0'}";

    @Test
    void writesTheClassAndRunsTheMappers() {
        assertMaps(
                "{'who': 'ada', 'op': 'in'}",
                SCHEMA,
                "{'op': 'in', 'ocsf': {" + CLASS
                        + ", 'user': {'name': 'ada'}, 'activity': 'Logon', 'activity_id': 1}}");
    }

    @Test
    void catchAllNameGivesWayToTheLogsOwn() {
        assertMaps(
                "{'op': 'renew'}",
                SCHEMA,
                "{'op': 'renew', 'ocsf': {" + CLASS + ", 'activity': 'renew', 'activity_id': 99}}");
    }
}
