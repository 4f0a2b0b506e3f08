package dev.millrace.rules.geo;

import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Tree;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a database's record into Datadog's attributes. What the record lacks is left out. */
final class Places {
    private Places() {}

    static Tree of(Map<?, ?> record) {
        return record.containsKey("country_code") ? ofFlat(record) : ofNested(record);
    }

    /** The layout of MaxMind's files and of DB-IP's own. */
    private static Tree ofNested(Map<?, ?> record) {
        Object region = record.get("subdivisions") instanceof List<?> list && !list.isEmpty() ? list.get(0) : null;
        String country = text(member(record, "country", "iso_code"));
        String regionCode = text(member(region, "iso_code"));
        Tree place = new Tree();
        Members.add(place, "city.name", englishName(record.get("city")));
        Members.add(place, "continent.code", text(member(record, "continent", "code")));
        Members.add(place, "continent.name", englishName(record.get("continent")));
        Members.add(place, "country.iso_code", country);
        Members.add(place, "country.name", englishName(record.get("country")));
        Members.add(
                place,
                "subdivision.iso_code",
                country == null || regionCode == null ? null : country + "-" + regionCode);
        Members.add(place, "subdivision.name", englishName(region));
        addCoordinates(place, record.get("location"));
        Members.add(place, "timezone", text(member(record, "location", "time_zone")));
        return place;
    }

    /** The layout in which the ip-location-db project republishes DB-IP's data. */
    private static Tree ofFlat(Map<?, ?> record) {
        String country = text(record.get("country_code"));
        Tree place = new Tree();
        Members.add(place, "city.name", text(record.get("city")));
        if (country != null) {
            Members.add(place, "country.iso_code", country);
            Members.add(place, "country.name", new Locale("", country).getDisplayCountry(Locale.ENGLISH));
        }
        Members.add(place, "subdivision.name", text(record.get("state1")));
        addCoordinates(place, record);
        Members.add(place, "timezone", text(record.get("timezone")));
        return place;
    }

    private static void addCoordinates(Tree place, @Nullable Object location) {
        Members.add(place, "location.latitude", degrees(member(location, "latitude")));
        Members.add(place, "location.longitude", degrees(member(location, "longitude")));
    }

    private static @Nullable Double degrees(@Nullable Object value) {
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            return null;
        }
        // Widening a float would invent digits.
        return number instanceof Float ? Double.parseDouble(number.toString()) : number.doubleValue();
    }

    private static @Nullable String englishName(@Nullable Object named) {
        return text(member(named, "names", "en"));
    }

    private static @Nullable String text(@Nullable Object value) {
        return value instanceof String text && !text.isEmpty() ? text : null;
    }

    static @Nullable Object member(@Nullable Object root, String... keys) {
        Object value = root;
        for (String key : keys) {
            value = value instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return value;
    }
}
