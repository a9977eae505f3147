"""User names and internal host names in logs. The lines are model-written."""

import pytest

from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import Markers
from native_host.privacy.redaction import hide, locate, redact_alone

STAMP = "Mar  4 09:12:01"
# What stands between bars is hidden, and nothing else is.
LOGS = [
    f"{STAMP} |bastion| sshd[811]: Accepted publickey for |kwolt| from |10.2.3.44| port 5122 ssh2",
    f"{STAMP} |web-03| sshd[811]: Failed password for invalid user |tbrandt| from |10.2.3.44| port 22 ssh2",
    f"{STAMP} |web-03| sshd[811]: Failed password for root from |10.2.3.44| port 22 ssh2",
    f"{STAMP} |web-03| sshd[811]: Invalid user |nkaur| from |10.2.3.44|",
    f"{STAMP} |db2| sudo:   |kwolt| : TTY=pts/0 ; PWD=/home/|kwolt| ; USER=root ; COMMAND=/usr/bin/apt update",
    f"{STAMP} |db2| sudo: pam_unix(sudo:session): session opened for user root(uid=0) by |kwolt|(uid=1000)",
    f"{STAMP} |db2| CRON[90]: (|ops.jo|) CMD (run-parts /etc/cron.hourly)",
    f"{STAMP} mail.example.org login[7]: authentication failure; logname= rhost=|lab-pc| user=|rdiaz|",
    "2025-03-04T09:12:01.120+01:00 |kiosk7| systemd-logind[5]: New session 41 of user |rdiaz|.",
    "<34>1 2025-03-04T09:12:01Z |kiosk7| su - - - lookup of |files.acme.local| and www.example.org failed",
    '{"time": "2025-03-04T09:12:01Z", "user": "|rdiaz|", "host": "|cache-a|", "level": "info"}',
    '|10.2.3.44| - |rdiaz| [04/Mar/2025:09:12:01 +0000] "GET /home/index.html HTTP/1.1" 200 512',
    '|10.2.3.44| - - [04/Mar/2025:09:12:01 +0000] "GET / HTTP/1.1" 200 512',
    "Security ID:\t\t|NORDWK|\\|tbrandt|\nAccount Name:\t\t|tbrandt|\nAccount Domain:\t\t|NORDWK|\nLogon Type:\t3",
    "Account Name:\t\tSYSTEM\nAccount Domain:\t\tNT AUTHORITY\nWorkstation Name:\t|FIN-PC12|",
    '<EventID>4625</EventID><Computer>|dc.nordwk.local|</Computer><Data Name="TargetUserName">|nkaur|</Data>',
    "cannot open C:\\Users\\|nkaur|\\AppData\\x.db or C:\\Users\\Public\\x.db",
    'File "/Users/|rdiaz|/src/app.py", line 3, and /home/ubuntu/app.py',
    "|kwolt|@|buildbox|:~/src$ curl http://|wiki.internal|/status",
]
HONEST = [
    "connect(user=owner, host=target)\nstate = threading.local()\nimport jdk.internal.misc",
    "2025-03-04T09:12:01Z INFO worker: started\n2025-03-04 09:12:01 status installed libc6:amd64",
    "See https://example.org/home/pricing, or put it in /home/user/bin. An invalid user gets an error.",
    'print("DONE\\nnext")',
    "Account name: savings",
]


def redacted(text):
    return redact_alone(text, "private", Rules(PrivacyChoices()))


@pytest.mark.parametrize("line", LOGS + HONEST)
def test_a_log_loses_its_own_names_and_keeps_everyones(line):
    text = line.replace("|", "")
    assert [text[span.start : span.end] for span in redacted(text)[1]] == line.split("|")[1::2]


def test_a_name_is_one_marker_wherever_it_stands_and_is_restored():
    text = f"{STAMP} gateway sshd[8]: Accepted password for kwolt from ::1\nthe gateway let kwolt in"
    known, markers = Known(Rules(PrivacyChoices())), Markers()
    sent = hide(text, locate([(text, "private")], known)[0], markers, known)
    assert sent == f"{STAMP} [IP_1] sshd[8]: Accepted password for [PERSON_1] from ::1\nthe gateway let [PERSON_1] in"
    assert markers.restore(sent) == text
