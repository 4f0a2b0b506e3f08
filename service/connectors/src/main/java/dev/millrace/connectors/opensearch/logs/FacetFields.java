package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The facets of one version of an organization's rules, ready for writing documents. */
public final class FacetFields {
    public static final FacetFields NONE = new FacetFields(List.of());

    /** What an index has room for, besides every type of the facets that it starts with. */
    private static final int SPARE_FIELDS = 1_000;

    /** A facet, with its position among the others and its encoded key. */
    record Slot(int number, FacetField field, SerializedString key) {}

    private final Map<String, Slot> slots = new HashMap<>();
    private final Set<FacetField> fields;

    /** @param fields with distinct paths */
    public FacetFields(List<FacetField> fields) {
        this.fields = Set.copyOf(fields);
        for (FacetField field : fields) {
            slots.put(field.path(), new Slot(slots.size(), field, new SerializedString(field.key())));
        }
    }

    public Set<String> paths() {
        return Set.copyOf(slots.keySet());
    }

    public boolean includes(FacetFields others) {
        return this == others || fields.containsAll(others.fields);
    }

    /** The body that creates an index of logs with these fields. */
    public ObjectNode newIndex() {
        ObjectNode index = LogMapping.json();
        index.withObject("/settings")
                .put("mapping.total_fields.limit", SPARE_FIELDS + FacetField.Type.values().length * fields.size());
        addTo(index.withObject("/mappings"));
        return index;
    }

    /** The body that adds these fields to an index's mapping. */
    public ObjectNode mapping() {
        return addTo(JsonNodeFactory.instance.objectNode());
    }

    @Nullable
    Slot at(String path) {
        return slots.get(path);
    }

    private ObjectNode addTo(ObjectNode mapping) {
        ObjectNode properties = mapping.withObject("/properties/" + LogMapping.FACETS + "/properties");
        fields.forEach(field -> properties.set(field.key(), field.mapping()));
        return mapping;
    }
}
