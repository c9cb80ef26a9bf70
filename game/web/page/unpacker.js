// A worker that unpacks bundles as they arrive, one after another. It is given a port for each,
// which brings the chunks and then null. It answers there with the content, or with null if the
// bundle is damaged.
{{xz}}

async function unpack(port) {
  const chunks = new ReadableStream({
    start(controller) {
      port.onmessage = ({ data }) => (data ? controller.enqueue(data) : controller.close());
    },
  });
  const content = await decode(chunks).catch(() => null);
  port.postMessage(content, content ? [content] : []);
}

let queue = Promise.resolve();
self.onmessage = ({ ports: [port] }) => (queue = queue.then(() => unpack(port)));
