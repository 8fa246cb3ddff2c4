from email import message_from_bytes
from random import Random

from bot.answering import shortcuts


def test_the_form_reads_back_under_another_parser():
    pictures = [(f"{number}.png", Random(number).randbytes(5000) + b"\r\n--\r\n") for number in range(3)]
    header = f"Content-Type: multipart/form-data; boundary={shortcuts._BOUNDARY}\r\n\r\n".encode()
    form = message_from_bytes(header + shortcuts._form("{'♥': 1}".encode(), pictures))
    parts = [
        (part.get_param("name", header="Content-Disposition"), part.get_filename(), part.get_payload(decode=True))
        for part in form.get_payload()
    ]
    files = [(f"files[{index}]", *picture) for index, picture in enumerate(pictures)]
    assert parts == [("payload_json", None, "{'♥': 1}".encode()), *files] and not form.defects
