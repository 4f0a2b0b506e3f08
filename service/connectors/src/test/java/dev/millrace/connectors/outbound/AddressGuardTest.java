package dev.millrace.connectors.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.rules.query.Addresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here resolves a name or opens a connection. */
class AddressGuardTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.64.0.1",
                "127.0.0.1",
                "127.255.0.9",
                "169.254.7.7",
                "172.16.0.1",
                "172.31.255.255",
                "192.0.0.8",
                "192.168.1.1",
                "198.19.0.1",
                "203.0.113.5",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::10.0.0.1",
                "::ffff:10.0.0.1",
                "64:ff9b::10.0.0.1",
                "64:ff9b:1::1",
                "2001::1",
                "2001:db8::1",
                "2002:a00:1::",
                "fc00::1",
                "fd12::1",
                "fe80::1",
                "ff02::1"
            })
    void isNotPublic(String text) throws UnknownHostException {
        assertThat(AddressGuard.isPublic(address(text))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "11.0.0.0",
                "100.128.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.255",
                "::ffff:11.0.0.0",
                "64:ff9b::11.0.0.0",
                "2001:200::",
                "2a00::1"
            })
    void isPublic(String text) throws UnknownHostException {
        assertThat(AddressGuard.isPublic(address(text))).isTrue();
    }

    @Test
    void onePrivateAddressRefusesAName() throws UnknownHostException {
        assertThat(guard(List.of(), "11.0.0.0", "10.0.0.1")
                        .objection("logs.test", true)
                        .orElseThrow())
                .contains("logs.test is not a public address");
    }

    @Test
    void aNameThatPassedOnSavingIsCheckedAgainOnConnecting() throws UnknownHostException {
        Iterator<InetAddress> answers =
                List.of(address("11.0.0.0"), address("10.0.0.1")).iterator();
        AddressGuard guard = new AddressGuard(List.of(), host -> new InetAddress[] {answers.next()});

        assertThat(guard.objection("logs.test", true)).isEmpty();
        assertThatThrownBy(() -> guard.resolve("logs.test", true)).isInstanceOf(RefusedAddressException.class);
    }

    @Test
    void onlyAllowedNetworksMayBePrivateOrWithoutTls() throws UnknownHostException {
        List<String> allowed = List.of("10.1.0.0/16", "fd00::/8");

        assertThat(guard(allowed, "10.1.255.1", "fd00::1").objection("logs.test", false))
                .isEmpty();
        assertThat(guard(allowed, "10.2.0.1").objection("logs.test", true)).isPresent();
        assertThat(guard(allowed, "11.0.0.0").objection("logs.test", false).orElseThrow())
                .contains("TLS");
    }

    @Test
    void anUnknownNameCanBeSavedOnlyWithTls() {
        AddressGuard guard = new AddressGuard(List.of(), host -> {
            throw new UnknownHostException(host);
        });

        assertThat(guard.objection("logs.test", true)).isEmpty();
        assertThat(guard.objection("logs.test", false)).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "logs.test", "10.0.0.0/33", "10.0.0/8", "::/129", "10.0.0.0/"})
    void aMalformedNetworkIsRefused(String text) {
        assertThatThrownBy(() -> Network.parse(text)).hasMessageContaining("is not a CIDR block");
    }

    private static AddressGuard guard(List<String> allowed, String... answers) throws UnknownHostException {
        InetAddress[] addresses = new InetAddress[answers.length];
        for (int i = 0; i < answers.length; i++) {
            addresses[i] = address(answers[i]);
        }
        return new AddressGuard(allowed, host -> addresses);
    }

    private static InetAddress address(String text) throws UnknownHostException {
        return InetAddress.getByAddress(Addresses.parse(text));
    }
}
