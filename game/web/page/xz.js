// Bundles are xz, which is a quarter smaller than gzip, and which hosts leave as it is.
{{decoder}}

// Fails unless the stream is whole: xz has a checksum.
function decode(stream) {
  return new Response(new self["xz-decompress"].XzReadableStream(stream)).arrayBuffer();
}

async function unpacked(response) {
  return response.headers.has(UNPACKED) ? response : asUnpacked(response.url, await decode(response.body));
}
