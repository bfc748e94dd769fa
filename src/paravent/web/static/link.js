// The socket to the table. It comes back by itself, and notices when the other end has gone silent.

const HEARTBEAT_MS = 10000;
const PATIENCE_MS = 4000;
const LONGEST_PAUSE_MS = 3000;

export class Link {
  /** `onSnapshot(snapshot)`, and `onDown({reason, next})` where `next` is retry, wait or forget. */
  constructor(token, language, onSnapshot, onDown) {
    Object.assign(this, { token, language, onSnapshot, onDown, socket: null, failures: 0, next: "retry" });
    setInterval(() => document.hidden || this.check(), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", () => this.check());
  }

  open() {
    clearTimeout(this.pause);
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.socket = socket;
    this.expectAnswer();
    socket.onopen = () => this.send({ type: "hello", token: this.token, language: this.language });
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.drop({ next: "retry" });
  }

  check() {
    if (this.socket) this.send({ type: "ping" });
    else if (this.next === "retry") this.open();
  }

  /** Nothing is kept for later: what a player tapped before a cut is never played after it. */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    this.expectAnswer();
    return true;
  }

  expectAnswer() {
    // A table that is slow, or that makes this address wait, gets more time at each try.
    this.deadline ??= setTimeout(
      () => this.drop({ next: "retry" }),
      PATIENCE_MS + 1000 * Math.min(this.failures, 10),
    );
  }

  stopWaiting() {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }

  receive(message) {
    this.stopWaiting();
    if (message.type === "closed") this.drop(message);
    if (message.type === "snapshot") {
      this.failures = 0;
      this.onSnapshot(message);
    }
  }

  drop({ reason, next }) {
    this.stopWaiting();
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    Object.assign(this, { socket: null, next });
    this.onDown({ reason, next });
    if (next === "retry") {
      this.pause = setTimeout(() => this.open(), Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.failures++));
    }
  }
}
