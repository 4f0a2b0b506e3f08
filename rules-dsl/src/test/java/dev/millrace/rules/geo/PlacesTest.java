package dev.millrace.rules.geo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.JsonReader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlacesTest {
    @Test
    void readsAFlatRecord() {
        Map<String, Object> record = Map.of(
                "country_code",
                "NO",
                "state1",
                "Troms",
                "city",
                "Tromsø",
                "latitude",
                69.65f,
                "longitude",
                18.96f,
                "timezone",
                "");
        assertThat(Places.of(record)).isEqualTo(JsonReader.readObject("""
                {"city.name": "Tromsø", "country": {"iso_code": "NO", "name": "Norway"}, "subdivision.name": "Troms",
                 "location": {"latitude": 69.65, "longitude": 18.96}}"""));
    }

    @Test
    void leavesOutWhatANestedRecordLacks() {
        Map<String, Object> record = Map.of(
                "country", Map.of("iso_code", "NO"), "subdivisions", List.of(Map.of("names", Map.of("en", "Troms"))));
        assertThat(Places.of(record))
                .hasToString("{\"country\":{\"iso_code\":\"NO\"},\"subdivision\":{\"name\":\"Troms\"}}");
    }
}
