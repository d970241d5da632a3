// What other Studio plugins use, and ours does not.

import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { openStudio, type SimulatedStudio } from "./studio.ts";

async function listen() {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    seen.push(request.url);
    if (request.url === "/events") {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.write("data: one\n\ndata: t", () => response.end("wo\n\n"));
    } else {
      response.statusCode = request.url === "/missing" ? 404 : 200;
      response.end([request.method, request.headers.host, request.headers["content-type"], body].join("|"));
    }
  });
  new WebSocketServer({ server }).on("connection", (socket, request) => {
    seen.push(request.url);
    socket.send(request.headers.host);
    socket.close();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, seen, port: server.address().port };
}

let studio: SimulatedStudio;
let given: Awaited<ReturnType<typeof listen>>;
let other: typeof given;
beforeAll(async () => {
  [given, other] = [await listen(), await listen()];
  studio = await openStudio({ ports: [given.port], plugin: false });
});
afterAll(() => {
  studio.crash();
  for (const { server } of [given, other]) server.close();
});

const http = (call) => studio.eval(`return game:GetService("HttpService"):${call}`);
const stream = (kind, url) =>
  studio.eval(`
    local client = game:GetService("HttpService"):CreateWebStreamClient("${kind}", { Url = "${url}" })
    local heard, ended = {}, false
    client.Opened:Connect(function(status) table.insert(heard, status) end)
    client.MessageReceived:Connect(function(text) table.insert(heard, text) end)
    client.Error:Connect(function(status, reason) table.insert(heard, status .. " " .. reason) ended = true end)
    client.Closed:Connect(function() ended = true end)
    repeat task.wait() until ended
    client:Close()
    return heard`);

test("GetAsync and PostAsync give the body, and throw on a bad status", async () => {
  const host = `localhost:${given.port}`;
  expect(await http(`GetAsync("http://${host}/")`)).toBe(`GET|${host}||`);
  expect(await http(`PostAsync("http://${host}/", "{}")`)).toBe(`POST|${host}|application/json|{}`);
  expect(await http(`PostAsync("http://${host}/", "é", "TextPlain")`)).toBe(`POST|${host}|text/plain|é`);
  await expect(http(`GetAsync("http://${host}/missing")`)).rejects.toThrow("HTTP 404 (Not Found)");
});

test("each kind of stream delivers its messages", async () => {
  const host = `localhost:${given.port}`;
  expect(await stream("SSE", `http://${host}/events`)).toEqual([200, "data: one\n\n", "data: two\n\n"]);
  expect(await stream("RawStream", `http://${host}/`)).toEqual([200, `GET|${host}||`]);
  expect(await stream("WebSocket", `ws://${host}/`)).toEqual([101, host]);
  expect(await stream("SSE", `http://${host}/`)).toEqual(["200 The response is no event stream"]);
  expect(await stream("SSE", `http://${host}/missing`)).toEqual(["404 Not Found"]);
  expect(studio.stats().sockets).toBe(0);
});

test.for(["localhost", "127.0.0.1"])("a port of %s that the window was not given is out of reach", async (name) => {
  const host = `${name}:${other.port}`;
  await expect(http(`GetAsync("http://${host}/")`)).rejects.toThrow("ConnectFail");
  expect(await stream("SSE", `http://${host}/events`)).toEqual(["-1 ConnectFail"]);
  expect(await stream("WebSocket", `ws://${host}/`)).toEqual(["-1 ConnectFail"]);
  expect(other.seen).toEqual([]);
});

test("a UIScale magnifies its parent and what is in it, about the anchor point", async () => {
  const boxes = await studio.eval(`
    local frame = Instance.new("Frame", Instance.new("ScreenGui"))
    frame.Size, frame.Position, frame.AnchorPoint = UDim2.fromOffset(200, 50), UDim2.fromOffset(500, 300), Vector2.one / 2
    local inner = Instance.new("Frame", frame)
    inner.Size, inner.Position = UDim2.new(0.5, 0, 0, 10), UDim2.fromOffset(5, 5)
    Instance.new("UIScale", frame).Scale = 2
    return { frame.AbsolutePosition, frame.AbsoluteSize, inner.AbsolutePosition, inner.AbsoluteSize }`);
  expect(boxes).toEqual(["300, 250", "400, 100", "310, 260", "200, 20"]);
});

test("a scrolling frame's window leaves out the bars that show", async () => {
  const sizes = await studio.eval(`
    local frame = Instance.new("ScrollingFrame", Instance.new("ScreenGui"))
    frame.Size, frame.CanvasSize, frame.ScrollBarThickness = UDim2.fromOffset(200, 100), UDim2.new(), 12
    local bare = frame.AbsoluteWindowSize
    frame.CanvasSize = UDim2.fromOffset(0, 500)
    return { bare, frame.AbsoluteWindowSize }`);
  expect(sizes).toEqual(["200, 100", "188, 100"]);
});

test("a new place has Studio's hidden services, and state of its own in some", async () => {
  const { names, stored } = await studio.eval(`
    local names = {}
    for index, child in game:GetChildren() do names[index] = child.Name end
    return { names = names, stored = #game.MemStorageService:GetChildren() }`);
  expect(names.length).toBeGreaterThan(115);
  expect(names).toEqual(expect.arrayContaining(["CollectionService", "Run Service", "Teleport Service"]));
  expect(names.filter((name) => name === "Instance").length).toBeGreaterThan(1);
  expect(stored).toBeGreaterThan(100);
});
