package dev.millrace.flowfiles.aws;

import com.google.common.collect.Maps;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.PluginContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads where and as whom a plugin calls AWS. */
public final class AwsSection {
    private static final Pattern ROLE = Pattern.compile("arn:[\\w-]+:iam::[^:]*:role/.+");

    private AwsSection() {}

    /** Reads a plugin's {@code aws} section, and fills its gaps from the extension's configurations. */
    public static AwsOptions read(Options aws, PluginContext context) {
        Map<String, AwsOptions> shared = context.service(AwsExtension.class)
                .map(AwsExtension::configurations)
                .orElse(Map.of());
        String name = aws.text("configuration", AwsExtension.DEFAULT_CONFIGURATION);
        if (!shared.containsKey(name) && !name.equals(AwsExtension.DEFAULT_CONFIGURATION)) {
            aws.problem("configuration", "is not declared under the aws extension's \"configurations\"");
        }
        return readPrefixed(aws, "").or(shared.getOrDefault(name, AwsOptions.NONE));
    }

    /** @param prefix what each key starts with, as in {@code aws_region} */
    public static AwsOptions readPrefixed(Options aws, String prefix) {
        Options headers = aws.object(
                prefix.isEmpty()
                        ? aws.spelling("sts_header_overrides", "aws_sts_header_overrides")
                        : prefix + "sts_header_overrides");
        Map<String, String> stsHeaders = Maps.toMap(headers.keys(), headers::text);
        return new AwsOptions(
                optional(aws, prefix + "region", AwsSection::region),
                optional(aws, prefix + "sts_role_arn", AwsSection::role),
                aws.optionalText(prefix + "sts_external_id"),
                stsHeaders,
                optional(aws, prefix + "endpoint", AwsOptions::address));
    }

    private static <T> @Nullable T optional(Options aws, String key, Function<String, T> parser) {
        return Placeholders.parsed(aws, key, parser.andThen(Optional::of), Optional.<T>empty())
                .orElse(null);
    }

    private static String region(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("must name a region, such as " + AwsOptions.USUAL_REGION);
        }
        return text.strip();
    }

    private static String role(String text) {
        if (!ROLE.matcher(text).matches()) {
            throw new IllegalArgumentException("must be a role, such as arn:aws:iam::123456789012:role/NAME");
        }
        return text;
    }
}
