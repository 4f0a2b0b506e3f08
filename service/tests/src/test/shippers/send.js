// Sends numbered logs with one real client: node send.js CLIENT PORT KEY COUNT. It ends with 0 once all are taken.
import { once } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as pause } from "node:timers/promises";

const require = createRequire(import.meta.url);
const [client, port, key, count] = process.argv.slice(2);
const origin = `http://127.0.0.1:${port}`;
const messages = Array.from({ length: Number(count) }, (_, number) => `${client} says ${number}`);

/** As a shipper does, it sends again what was not taken. */
async function untilTaken(send) {
  for (;;) {
    try {
      return await send();
    } catch (failure) {
      console.error(String(failure));
      await pause(200);
    }
  }
}

/** Standard input holds the second half back, so that a test can restart the service in between. */
async function inTwoHalves(send) {
  const half = Math.ceil(messages.length / 2);
  await untilTaken(() => send(messages.slice(0, half)));
  await once(process.stdin.resume(), "end");
  await untilTaken(() => send(messages.slice(half)));
}

function loki(json) {
  const Batcher = require("winston-loki/src/batcher");
  const batcher = new Batcher({ host: origin, basicAuth: `tenant:${key}`, json, batching: false, headers: {} });
  if (batcher.options.json !== json) throw new Error("The client has no snappy, and so would send JSON");
  const labels = { app: "shop", host: "web-1", level: "warn", namespace: "pay", pod: "shop-0" };
  return inTwoHalves(async (lines) => {
    for (const line of lines) await batcher.pushLogEntry({ labels, entries: [{ ts: Date.now(), line }] });
  });
}

const clients = {
  elasticsearch() {
    const { Client } = require("@elastic/elasticsearch");
    const elastic = new Client({ node: `${origin}/elasticsearch`, auth: { apiKey: { id: "any", api_key: key } }, compression: true });
    const fields = { host: { name: "web-1" }, service: { name: "shop" }, log: { level: "warn" } };
    return inTwoHalves(async (lines) => {
      await elastic.info();
      const operations = lines.flatMap((message) => [{ create: { _index: "logs" } }, { message, ...fields }]);
      const { errors, items } = await elastic.bulk({ operations });
      if (errors || items.length !== lines.length) process.exit(1);
    });
  },
  "loki-json": () => loki(true),
  "loki-protobuf": () => loki(false),
  splunk() {
    const { Logger } = require("splunk-logging");
    const logger = new Logger({ token: key, url: origin, maxBatchCount: 0 });
    logger.error = () => {};
    return inTwoHalves((lines) => {
      for (const message of lines) logger.send({ message, severity: "warn", metadata: { host: "web-1", source: "shop" } });
      return new Promise((taken, refused) =>
        logger.flush((failure, _response, body) => (failure || body.code !== 0 ? refused(failure ?? body.text) : taken())),
      );
    });
  },
  beats() {
    const Lumberjack = require("lumberjack-client");
    const fields = { host: { name: "web-1" }, service: { name: "shop" }, log: { level: "warn" } };
    // This client does not read acknowledgements, so its socket is asked for them.
    return inTwoHalves(async (lines) => {
      const beats = new Lumberjack({ host: "127.0.0.1", port: Number(port) });
      const socket = beats.socket.removeAllListeners("close");
      for (const message of lines) beats.log({ message, ...fields });
      for await (const frames of socket) {
        if (frames.readUInt32BE(frames.length - 4) === lines.length) return;
      }
      throw new Error("The connection ended without an acknowledgement");
    });
  },
};

await clients[client]();
process.exit(0);
