package dev.millrace.flowfiles.processor;

import dev.millrace.rules.flow.Options;
import dev.millrace.rules.processor.Processor;
import dev.millrace.runtime.plugin.Plugins;
import dev.millrace.runtime.plugin.Registry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The stateless processors of flow files, by name. */
public final class FlowProcessors implements Plugins {
    private final Map<String, BiFunction<Options, ProcessorServices, Processor>> readers = new LinkedHashMap<>();

    public FlowProcessors() {
        add("add_entries", AddEntry::read);
        add("copy_values", CopyValue::read);
        add("rename_keys", RenameKey::read);
        add("delete_entries", DeleteEntries::read);
        add("select_entries", SelectEntries::read);
        add("convert_type", ConvertType::read);
        add("convert_entry_type", ConvertType::read);
        add("string_converter", Strings::converter);
        add("lowercase_string", options -> Strings.withKeys(options, Keys.Transform.LOWERCASE));
        add("uppercase_string", options -> Strings.withKeys(options, Keys.Transform.UPPERCASE));
        add("trim_string", options -> Strings.withKeys(options, String::trim));
        add("split_string", Strings::split);
        add("substitute_string", Strings::substitute);
        add("truncate", Truncate::read);
        add("drop_events", DropEvents::read);
        add("filter", DropEvents::readFilter);
        add("parse_json", ParseDocument::json);
        add("parse_xml", ParseDocument::xml);
        add("key_value", KeyValue::read);
        add("csv", Csv::read);
        add("dissect", Dissect::read);
        add("user_agent", UserAgent::read);
        add("obfuscate", Obfuscate::read);
        add("flatten", Flatten::read);
        add("list_to_map", ListToMap::read);
        add("map_to_list", MapToList::read);
        add("write_json", WriteJson::read);
        readers.put("translate", Translate::read);
        readers.put("geoip", GeoIp::read);
        readers.put("pipelines", Pipelines::read);
    }

    /** Each reader reports the faults of its options to them. */
    public static Map<String, BiFunction<Options, ProcessorServices, Processor>> readers() {
        return new FlowProcessors().readers;
    }

    /** Connects each processor to what the hosting process provides. */
    @Override
    public void register(Registry registry) {
        readers.forEach((name, reader) -> registry.processors()
                .add(name, (options, context) -> reader.apply(options, ProcessorServices.of(context))));
    }

    private void add(String name, Function<Options, Processor> reader) {
        readers.put(name, (options, services) -> reader.apply(options));
    }
}
