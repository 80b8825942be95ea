"""The server's process-wide settings."""

import socket

from streamlit.web.server.starlette.starlette_server import _bind_socket

from lib.ui.server import process


def test_open_and_later_connections_send_without_waiting_for_an_acknowledgement():
    def waits(connection):
        return not connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    with _bind_socket("127.0.0.1", 0, 2) as listener, socket.socket(type=socket.SOCK_DGRAM):
        listener.settimeout(5)
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as first:
            assert waits(first), "Streamlit now sees to this itself"
            process._send_at_once()
            with socket.create_connection(listener.getsockname()), listener.accept()[0] as later:
                assert not waits(first) and not waits(later)
