const COUNT = 900;
const SPAN_MS = 14 * 60_000;
const PAGES = ["/", "/products", "/products/kettle", "/products/teapot", "/search?q=mug", "/cart", "/api/stock"];
const AGENTS = [
  "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36",
  "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0",
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1",
];

/** @param {number} least @param {number} most */
const between = (least, most) => least + Math.floor(Math.random() * (most - least + 1));
/** @template T @param {T[]} choices */
const oneOf = (choices) => choices[between(0, choices.length - 1)];

/** @typedef {(date: Date, failing: boolean) => Record<string, string>} Writer */

/** @type {Writer} */
function nginx(date, failing) {
  const [, day, month, year, time] = date.toUTCString().split(" ");
  const request = failing ? "POST /api/checkout" : `GET ${oneOf(PAGES)}`;
  const status = failing ? oneOf([502, 504]) : oneOf([200, 200, 200, 200, 200, 200, 200, 200, 304, 404]);
  const message = `203.0.113.${between(2, 60)} - - [${day}/${month}/${year}:${time} +0000] "${request} HTTP/1.1" ${status} ${between(150, 24_000)} "-" "${oneOf(AGENTS)}"`;
  return { ddsource: "nginx", service: "storefront", hostname: `web-${between(1, 2)}`, message };
}

/** @type {Writer} */
function java(date, failing) {
  const order = between(41_000, 48_000);
  const [level, text] = failing
    ? [
        "ERROR",
        `Payment for order ${order} failed\njava.net.SocketTimeoutException: Read timed out\n\tat com.example.shop.Gateway.charge(Gateway.java:88)\n\tat com.example.shop.Checkout.pay(Checkout.java:41)`,
      ]
    : oneOf([
        ["INFO", `Order ${order} placed with ${between(2, 6)} items`],
        ["INFO", `Payment for order ${order} accepted`],
        ["INFO", `Receipt for order ${order} sent`],
        ["WARN", `Stock of item ${between(100, 140)} is low`],
      ]);
  const message = `${date.toISOString()} [http-${between(1, 8)}] ${level} com.example.shop.Checkout - ${text}`;
  return { ddsource: "java", service: "checkout", hostname: "app-1", message };
}

/** @type {Writer} */
function postgresql(date, failing) {
  const text = failing
    ? "ERROR:  canceling statement due to lock timeout"
    : `LOG:  duration: ${between(20, 900)}.${between(100, 999)} ms  statement: SELECT * FROM orders WHERE customer_id = ${between(1, 900)}`;
  const message = `${date.toISOString().replace("T", " ").replace("Z", " UTC")} [${between(2100, 2140)}] shop@orders ${text}`;
  return { ddsource: "postgresql", service: "orders-db", hostname: "db-1", message };
}

/** @type {Writer} */
function redis(date) {
  const text = oneOf(["100 changes in 300 seconds. Saving...", "Background saving terminated with success"]);
  const message = `1:M ${date.toUTCString().slice(5, -4)}.${date.toISOString().slice(-4, -1)} * ${text}`;
  return { ddsource: "redis", service: "cart-cache", hostname: "cache-1", message };
}

/** No pipeline knows this one, so that there is a rule to write. @type {Writer} */
function warehouse() {
  const message = `Picked order ${between(41_000, 48_000)} from aisle ${between(1, 24)} in ${between(20, 300)} s`;
  return { ddsource: "warehouse", service: "warehouse", hostname: "app-1", message };
}

/** A small shop's last quarter of an hour, in which payments fail for two minutes. @param {number} now */
export function sampleLogs(now) {
  const writers = [nginx, nginx, nginx, nginx, nginx, java, java, java, postgresql, postgresql];
  const logs = Array.from({ length: COUNT }, (_, index) => {
    const age = Math.random();
    const failing = Math.random() < (age > 0.25 && age < 0.4 ? 0.55 : 0.02);
    const write = index % 40 ? oneOf(writers) : redis;
    return { write, date: new Date(now - age * SPAN_MS), failing };
  });
  const undated = Array.from({ length: 4 }, () => ({ write: warehouse, date: new Date(now), failing: false }));
  return [...logs, ...undated].map(({ write, date, failing }) => ({ ...write(date, failing), ddtags: "env:sample" }));
}
