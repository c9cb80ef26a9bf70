// A worker that unpacks one file as it arrives. It is sent each chunk and then null, and answers
// with the content, or with null if the file is damaged.
{{xz}}

const chunks = new ReadableStream({
  start(controller) {
    self.onmessage = ({ data }) => (data ? controller.enqueue(data) : controller.close());
  },
});
decode(chunks).then((content) => postMessage(content, [content]), () => postMessage(null));
