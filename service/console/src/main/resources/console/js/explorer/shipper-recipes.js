/**
 * @typedef {object} Recipe
 * @property {string} title
 * @property {string[]} files Their names under /console/shippers.
 * @property {"syslog" | "beats"} [listener] The protocol of the listener that it needs. Without one it uses the API's port.
 * @property {boolean} [tested] Whether the build runs the shipper with these files.
 * @property {string} [note]
 */

const NEEDS_HTTPS = "It needs HTTPS on port 443, with a publicly trusted certificate.";
const IN_KUBERNETES = "Run it as a DaemonSet that can read pods, with /var/log and its data folder from the node.";

/** @type {Recipe[]} */
export const RECIPES = [
  { title: "Datadog Agent", files: ["datadog-agent.yaml", "datadog-agent-input.yaml"] },
  {
    title: "Datadog Agent, to Datadog and Millrace",
    files: ["datadog-agent-dual.yaml", "datadog-agent-input.yaml"],
    note: "Datadog never waits for Millrace, which misses the logs of any time that it is down.",
  },
  { title: "Vector", files: ["vector.yaml"] },
  { title: "Vector in Kubernetes", files: ["vector-kubernetes.yaml"], note: IN_KUBERNETES },
  {
    title: "Vector, to Datadog and Millrace",
    files: ["vector-dual.yaml", "vector-dual-agent.yaml"],
    note: "Datadog never waits for Millrace, whose logs wait on Vector's disk.",
  },
  { title: "Fluent Bit in Kubernetes", files: ["fluent-bit-kubernetes.conf"], note: IN_KUBERNETES },
  { title: "Fluentd", files: ["fluentd.conf"] },
  { title: "Filebeat", files: ["filebeat.yml"] },
  { title: "Filebeat, by the Beats port", files: ["filebeat-beats.yml"], listener: "beats" },
  { title: "Filebeat in Kubernetes", files: ["filebeat-kubernetes.yml"], note: IN_KUBERNETES },
  { title: "Logstash", files: ["logstash.conf", "logstash.yml"] },
  { title: "Grafana Alloy", files: ["alloy.alloy"] },
  { title: "Promtail", files: ["promtail.yaml"] },
  { title: "OpenTelemetry Collector in Kubernetes", files: ["otel-collector-kubernetes.yaml"], note: IN_KUBERNETES },
  { title: "rsyslog", files: ["rsyslog.conf"], listener: "syslog", tested: true },
  { title: "rsyslog, over HTTP", files: ["rsyslog-bulk.conf"], tested: true },
  { title: "syslog-ng", files: ["syslog-ng.conf"], listener: "syslog", tested: true },
  { title: "Docker", files: ["docker-daemon.json"], note: "This is /etc/docker/daemon.json." },
  { title: "Amazon Data Firehose and CloudWatch Logs", files: ["firehose.yaml"], note: NEEDS_HTTPS },
  { title: "Heroku", files: ["heroku.txt"], note: NEEDS_HTTPS },
];

/**
 * Puts a server's address into a recipe's file. The port is always written, since some shippers take 9200 for a missing one.
 *
 * @param {string} text @param {Pick<URL, "protocol" | "hostname" | "port">} server
 */
export function withAddress(text, { protocol, hostname, port }) {
  const secure = protocol === "https:";
  const apiPort = port || (secure ? "443" : "80");
  const addressed = text
    .replaceAll("http://MILLRACE_HOST", `${protocol}//MILLRACE_HOST`)
    .replace(/(MILLRACE_HOST:|Port:? +)8080\b/g, (_, before) => before + apiPort)
    .replaceAll("MILLRACE_HOST", hostname);
  return secure
    ? addressed
        .replace("logs_no_ssl: true", "logs_no_ssl: false")
        .replace("use_ssl: false", "use_ssl: true")
        .replace(/(TLS +)Off/, "$1On")
    : addressed;
}
