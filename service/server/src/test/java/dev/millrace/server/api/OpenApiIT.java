package dev.millrace.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import org.junit.jupiter.api.Test;

class OpenApiIT {
    @Test
    void everyRouteWithAPermissionIsServedAndNeedsAnApplicationKey() {
        Api api = TestService.shared().newOrganization();
        Api shipper = api.withKeys(api.apiKey(), null);

        assertThat(ApiDocument.operations()).allSatisfy((route, operation) -> {
            String[] methodAndPath = route.replaceAll("\\{\\w+}", "1").split(" ");
            if (operation.has("x-permission")) {
                assertThat(shipper.send(methodAndPath[0], methodAndPath[1], null)
                                .status())
                        .as(route)
                        .isEqualTo(403);
            }
        });
    }
}
