// Inside a frame on the same host, Streamlit reports the framing page's address. This reports the app's own.

export default function render({ data, setStateValue }) {
  const own = location.origin + location.pathname;
  if (window !== top && own !== new TextDecoder().decode(data)) setStateValue("url", own);
}
