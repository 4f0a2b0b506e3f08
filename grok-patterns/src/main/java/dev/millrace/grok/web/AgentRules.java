package dev.millrace.grok.web;

import dev.millrace.grok.regex.RegexInput;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.web.AgentRule.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The rules of uap-core. Of over a thousand, only the few whose required text is in an agent are compiled and run. */
final class AgentRules {
    static final AgentRules BUNDLED = new AgentRules(readBundled());

    private static final Set<String> DESKTOP_SYSTEMS = Set.of(
            "Windows",
            "Mac OS X",
            "Mac OS",
            "Linux",
            "Ubuntu",
            "Debian",
            "Fedora",
            "Red Hat",
            "CentOS",
            "SUSE",
            "openSUSE",
            "Linux Mint",
            "Arch Linux",
            "Gentoo",
            "Chrome OS",
            "FreeBSD",
            "OpenBSD",
            "NetBSD");
    private static final Set<String> MOBILE_SYSTEMS = Set.of(
            "iOS", "Android", "Windows Phone", "Windows Mobile", "BlackBerry OS", "Symbian OS", "KaiOS", "Firefox OS");

    private final List<AgentRule> rules;
    private final Prefilter prefilter;

    private AgentRules(List<AgentRule> rules) {
        this.rules = rules;
        this.prefilter = new Prefilter(rules.stream().map(AgentRule::regex).toList());
    }

    Tree describe(String agent) {
        BitSet candidates = prefilter.candidates(agent);
        RegexInput input = new RegexInput().reset(agent);
        Tree os = firstMatch(Subject.OS, input, candidates);
        Tree device = firstMatch(Subject.DEVICE, input, candidates);
        device.put("category", category(agent, String.valueOf(os.get("family")), String.valueOf(device.get("family"))));
        return new Tree()
                .put("browser", firstMatch(Subject.BROWSER, input, candidates))
                .put("os", os)
                .put("device", device);
    }

    private Tree firstMatch(Subject subject, RegexInput agent, BitSet candidates) {
        for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(i + 1)) {
            Tree description = rules.get(i).subject() == subject ? rules.get(i).describe(agent) : null;
            if (description != null) {
                return description;
            }
        }
        return new Tree().put("family", "Other");
    }

    private static String category(String agent, String os, String device) {
        if (device.equals("Spider")) {
            return "Bot";
        }
        // Android browsers leave "Mobile" out on tablets.
        boolean androidTablet = os.equals("Android") && agent.startsWith("Mozilla") && !agent.contains("Mobi");
        if (androidTablet || device.equals("iPad") || device.startsWith("Kindle") || device.contains("Tablet")) {
            return "Tablet";
        }
        return MOBILE_SYSTEMS.contains(os) ? "Mobile" : DESKTOP_SYSTEMS.contains(os) ? "Desktop" : "Other";
    }

    /** Each setting in the file is one line, {@code name: 'value'}. A YAML parser would add 0.3 s to the first log. */
    private static List<AgentRule> readBundled() {
        List<AgentRule> rules = new ArrayList<>();
        Subject subject = Subject.BROWSER;
        Map<String, String> entry = new HashMap<>();
        for (String padded : bundledText().split("\n")) {
            String line = padded.trim();
            if (line.equals("os_parsers:") || line.equals("device_parsers:")) {
                subject = line.startsWith("os") ? Subject.OS : Subject.DEVICE;
            } else if (line.startsWith("- ")) {
                entry = new HashMap<>();
                rules.add(new AgentRule(subject, entry));
                line = line.substring(2);
            }
            if (line.endsWith("'") && !line.startsWith("#")) {
                String value = line.substring(line.indexOf('\'') + 1, line.length() - 1);
                entry.put(line.substring(0, line.indexOf(':')), value.replace("''", "'"));
            }
        }
        return rules;
    }

    private static String bundledText() {
        try (InputStream in = AgentRules.class.getResourceAsStream("/ua_parser/regexes.yaml")) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
