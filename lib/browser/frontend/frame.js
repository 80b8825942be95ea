// Inside a frame on the same host, Streamlit reports the framing page's address. This reports the app's own,
// and whether files can be uploaded here.

function hasForeignAncestor() {
  try {
    for (let inner = window; inner !== top; inner = inner.parent) void inner.parent.location.href;
    return false;
  } catch {
    return true; // a browser won't tell one origin the address of another
  }
}

export default function render({ data, setStateValue }) {
  if (window === top) return;
  // Another origin may still be the same site, as two hosts of one school are. The cookie then gets through.
  const canUpload = !hasForeignAncestor() || document.cookie.includes("_streamlit_xsrf=");
  const report = JSON.stringify({ url: location.origin + location.pathname, canUpload });
  if (report !== new TextDecoder().decode(data)) setStateValue("report", report);
}
