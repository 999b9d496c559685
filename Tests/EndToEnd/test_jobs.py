"""Exports that nobody waits for. What takes `replicas` runs against SQLite, and against Redis with S3."""

import hashlib
import hmac
import json
import os
import random
import resource
import signal
import socket
import time
import uuid
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import pytest
from movies import moving, slider, streams
from programs import NO_WORK_LIMIT, RED, SCENES, SLOW, eventually, multipart, render, request
from stores import free_ports

CLIP = (SCENES / "assets/walk.mp4").read_bytes()
STORY = {"size": [180, 320], "duration": 1, "root": {"subviews": [{"frame": [0, 0, 180, 320], "video": "clip"}]}}


@pytest.fixture(params=["sqlite", "redis"])
def replicas(request, serve, tmp_path):
    """Starts a replica. All of them share one queue, and `files` lists what that keeps."""
    if request.param == "sqlite":
        where, environment = ["--job-queue", tmp_path / "queue"], {}
    else:
        s3, redis, prefix = request.getfixturevalue("s3"), request.getfixturevalue("redis"), uuid.uuid4().hex
        where, environment = ["--job-queue", redis.url, "--job-files", f"s3://exports/{prefix}"], s3.environment

    def start(*options, **more):
        return serve(*where, *options, **environment, **more)

    start.redis = None if request.param == "sqlite" else redis
    start.files = lambda: s3.names(prefix) if start.redis else os.listdir(tmp_path / "queue/files")
    return start


def submit(server, body=RED, query="", headers=None):
    reply = server.post(f"/v1/jobs?{query}", body, headers=headers)
    assert reply.status == 202, reply.body
    assert reply.headers["Location"] == "/v1/jobs/" + reply.json["id"]
    return reply.headers["Location"]


def ended(server, job, seconds=60):
    eventually(lambda: server.get(job).json["status"] not in ("queued", "running"), seconds)
    return server.get(job).json


def result(server, job):
    assert ended(server, job)["status"] == "succeeded", server.get(job).json
    return server.get(job + "/result").body


def job_worker(server):
    """Requests' workers run at the ordinary priority, and jobs' below it."""
    found = []

    def look():
        with suppress(OSError):
            found.extend(pid for pid in server.workers() if os.sched_getscheduler(pid) == os.SCHED_BATCH)
        return found

    eventually(look)
    return found[0]


def peak_bytes(server):
    return 1024 * int(Path(f"/proc/{server.process.pid}/status").read_text().split("VmHWM:")[1].split()[0])


def test_any_replica_answers_for_a_video_with_the_bytes_of_render(replicas, tmp_path):
    front, back = replicas("--job-workers", 0), replicas()
    job = submit(front, query="format=mp4", **multipart([("scene", STORY), ("clip", CLIP)]))
    record = {"id": job.rsplit("/", 1)[1], "status": "succeeded", "progress": 1, "warnings": [], "error": None}
    assert ended(front, job) == back.get(job).json == record
    (tmp_path / "clip").write_bytes(CLIP)
    assert result(front, job) == render("-", "-", "--format", "mp4", scene=STORY, cwd=tmp_path).stdout
    assert front.get(job + "/result").headers["Content-Type"] == "video/mp4"
    eventually(lambda: len(replicas.files()) == 1)
    assert back.metric('jobs_total{status="succeeded"}') == 1
    eventually(lambda: front.metric("job_queue_depth") == 0)


def test_results_answer_ranges(replicas):
    server = replicas()
    whole = result(server, job := submit(server))
    size = len(whole)
    for asked, first, last in [("0-1", 0, 1), ("5-", 5, size - 1), ("-7", size - 7, size - 1), ("3-9999", 3, size - 1)]:
        reply = server.get(job + "/result", headers={"Range": "bytes=" + asked})
        assert (reply.status, reply.body) == (206, whole[first : last + 1])
        assert reply.headers["Content-Range"] == f"bytes {first}-{last}/{size}"
    past = server.get(job + "/result", headers={"Range": f"bytes={size}-"})
    assert (past.status, past.headers["Content-Range"]) == (416, f"bytes */{size}")
    assert server.get(job + "/result", headers={"Range": "bytes=0-1", "If-Range": '"other"'}).body == whole


def test_a_repeated_key_gives_the_first_job(replicas):
    one, other = replicas(), replicas()
    first = submit(one, headers={"Idempotency-Key": "a"})
    assert submit(other, SLOW, headers={"Idempotency-Key": "a"}) == first
    assert result(one, first) == render("-", "-", scene=RED).stdout
    eventually(lambda: len(replicas.files()) == 1)
    assert len({first, submit(one, headers={"Idempotency-Key": "b"}), submit(one), submit(one)}) == 4


def test_faults_of_the_head_are_refused_and_those_of_the_scene_fail_the_job(replicas):
    server = replicas("--templates", SCENES / "templates", "--assets", SCENES / "assets")
    assert server.post("/v1/jobs?scale=huge", RED).json["code"] == "bad-option"
    failed = ended(server, job := submit(server, {**RED, "image": "absent.png"}))
    assert (failed["status"], failed["error"]["code"], failed["error"]["status"]) == ("failed", "bad-asset", 422)
    assert server.get(job + "/result").json["code"] == "no-result"
    assert "backgroundColour" in ended(server, submit(server, {**RED, "backgroundColour": "red"}))["warnings"][0]
    for unknown in ("0" * 32, "..%2Fjobs.sqlite", job[-31:]):
        assert server.get(f"/v1/jobs/{unknown}").status == 404
    card = render(SCENES / "templates/card.json", "-", "--set", "name.text=Night Walk").stdout
    assert result(server, submit(server, {"name.text": "Night Walk"}, "template=card")) == card


def test_cancelling_ends_the_worker_and_removes_the_files(replicas):
    front, back = replicas("--job-workers", 0), replicas("--job-workers", 1, *NO_WORK_LIMIT)
    done = submit(front)
    result(front, done)
    running, waiting = submit(front, SLOW), submit(front, SLOW)
    eventually(lambda: front.get(running).json["status"] == "running")
    worker = job_worker(back)
    assert front.get(waiting).json["status"] == "queued"
    eventually(lambda: back.metric("job_queue_depth") == 1 and back.metric("job_oldest_age_seconds") > 0)
    assert back.post("/v1/render", RED).status == 200
    for job, status in [(waiting, "cancelled"), (running, "cancelled"), (done, "succeeded")]:
        assert request(front.port, "DELETE", job).json["status"] == status
        assert back.get(job + "/result").status == 409
    eventually(lambda: worker not in back.workers() and replicas.files() == [])


def test_a_job_outlasts_its_server(replicas):
    first = replicas("--job-workers", 1)
    scene = moving([slider()], size=(600, 600), duration=8)
    jobs = [submit(first, scene, "format=mp4"), submit(first)]
    eventually(lambda: first.get(jobs[0]).json["progress"] > 0)
    first.process.kill()
    second = replicas()
    assert result(second, jobs[1]) == render("-", "-", scene=RED).stdout
    assert result(second, jobs[0]) == render("-", "-", "--format", "mp4", scene=scene).stdout


def test_a_job_that_ends_its_worker_twice_fails_for_good(replicas):
    server = replicas(*NO_WORK_LIMIT)
    job = submit(server, SLOW)
    first = job_worker(server)
    os.kill(first, signal.SIGSEGV)
    eventually(lambda: first not in server.workers())
    assert server.get(job).json["status"] == "running"
    os.kill(job_worker(server), signal.SIGSEGV)
    assert ended(server, job)["error"]["code"] == "worker-ended"


def test_late_jobs_fail_and_ended_ones_go(replicas):
    server = replicas("--job-timeout", 1, "--job-keep", 2, *NO_WORK_LIMIT)
    assert ended(server, submit(server, SLOW))["error"]["code"] == "deadline"
    job = submit(server, headers={"Idempotency-Key": "a"})
    result(server, job)
    eventually(lambda: server.get(job).status == 404)
    assert replicas.files() == [] and submit(server, headers={"Idempotency-Key": "a"}) != job


def test_upload_and_signed_callback_are_tried_again(replicas, receiver):
    server = replicas("--allow-send", receiver.url + "/hooks/", RENDER_SIGNING_KEY="key", RENDER_TOKEN="token")
    receiver.failures = {"/hooks/file?sig=a%2Fb": [503, 500], "/hooks/done": [429]}
    headers = {"X-Render-Upload": f"{receiver.url}/hooks/file?sig=a%2Fb", "Authorization": "Bearer token"}
    job = submit(server, headers={**headers, "X-Render-Callback": f"{receiver.url}/hooks/done"})
    eventually(lambda: len(receiver.at("/hooks/done")) == 2)
    first, second, third, _, callback = receiver.calls
    assert second.time - first.time >= 0.5 and third.time - second.time >= 1
    assert (third.method, third.headers["Content-Type"]) == ("PUT", "image/png")
    assert third.body == render("-", "-", scene=RED).stdout and "Authorization" not in third.headers
    assert json.loads(callback.body) == server.get(job, headers=headers).json
    assert callback.headers["X-Render-Signature"] == hmac.new(b"key", callback.body, hashlib.sha256).hexdigest()
    assert server.get(job).status == server.get(job + "/result").status == 401
    assert "sig=" not in server.log.read_text()


def test_nothing_is_sent_outside_the_grant(serve, receiver):
    assert "--allow-send" in serve().post("/v1/jobs", RED, headers={"X-Render-Upload": receiver.url}).json["detail"]
    server = serve("--allow-send", receiver.url + "/hooks/")
    for header in ("X-Render-Upload", "X-Render-Callback"):
        for path in ("/other", "/hooks/../other", "/hooks/%2e%2e/other", "/hooksmore"):
            assert server.post("/v1/jobs", RED, headers={header: receiver.url + path}).json["code"] == "bad-option"
    receiver.failures = {"/hooks/moved": [307]}
    job = submit(server, headers={"X-Render-Upload": receiver.url + "/hooks/moved"})
    assert ended(server, job)["error"]["code"] == "upload-failed"
    assert [call.path for call in receiver.calls] == ["/hooks/moved"]


def test_200_jobs_end_once_while_replicas_workers_and_redis_die(replicas, receiver):
    chance = random.Random(1)
    options = ("--workers", 1, "--job-workers", 1, "--allow-send", receiver.url)
    servers = [replicas(*options) for _ in range(3)]
    scenes = [{**RED, "frame": [0, 0, 300 + width, 300], "cornerRadius": 30} for width in range(10)]
    jobs, kills = [], 0
    while len(jobs) < 200:
        number = len(jobs)
        headers = {"Idempotency-Key": str(number), "X-Render-Callback": f"{receiver.url}/{number}"}
        with suppress(OSError, HTTPException):
            reply = chance.choice(servers).post("/v1/jobs", scenes[number % 10], headers=headers)
            assert reply.status == 202 or reply.json["code"] == "store-unavailable"
            jobs += [reply.headers["Location"]] if reply.status == 202 else []
        if len(jobs) > number and number % 40 == 20:
            servers.pop(0).process.kill()
            servers.append(replicas(*options))
        if len(jobs) > number and number % 40 == 0:
            with suppress(OSError):
                for pid in chance.choice(servers).workers():
                    os.kill(pid, signal.SIGKILL)
                    kills += 1
        if len(jobs) > number and number % 70 == 69 and replicas.redis:
            replicas.redis.kill()
            replicas.redis.start()
    expected = [render("-", "-", scene=scene).stdout for scene in scenes]
    assert len(set(jobs)) == 200 and kills >= 3
    for number, job in enumerate(jobs):
        assert result(chance.choice(servers), job) == expected[number % 10]
    eventually(lambda: all(receiver.at(f"/{number}") for number in range(200)))
    for number, job in enumerate(jobs):
        assert all(json.loads(call.body) == servers[0].get(job).json for call in receiver.at(f"/{number}"))
    eventually(lambda: len(replicas.files()) >= 200)
    ends = [line for log in servers[0].log.parent.glob("server*.log") for line in log.read_text().splitlines()]
    ends = [line.split('"job"')[1][:36] for line in ends if '"succeeded"' in line and '"job"' in line]
    assert len(ends) == len(set(ends)) > 180


def test_an_unreachable_store_is_named_and_loses_nothing(serve, redis, s3):
    options = ("--job-queue", redis.url, "--job-files", "s3://exports/unreachable")
    front = serve(*options, "--job-workers", 0, **s3.environment)
    job = submit(front)
    redis.kill()
    for reply in (front.post("/v1/jobs", RED), front.get(job)):
        assert (reply.status, reply.json["code"]) == (503, "store-unavailable") and "Redis" in reply.json["detail"]
    assert front.post("/v1/render", RED).status == 200
    eventually(lambda: front.metric("job_store_up") == 0)
    redis.start()
    lost = serve(*options, **{**s3.environment, "AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_ports(1)[0]}"})
    assert "S3" in lost.post("/v1/jobs", RED).json["detail"]
    eventually(lambda: "S3" in "".join(line for line in lost.log.read_text().splitlines() if job[-32:] in line))
    lost.process.kill()
    wrong = serve(*options, "--job-workers", 0, **{**s3.environment, "AWS_SECRET_ACCESS_KEY": "wrong"})
    assert "403" in wrong.post("/v1/jobs", RED).json["detail"]
    assert result(serve(*options, **s3.environment), job) == render("-", "-", scene=RED).stdout


def test_a_full_disk_is_named_and_loses_nothing(serve, tmp_path):
    """A limit on the size of files fails a write as a full disk does, and needs no root."""
    front = serve("--job-queue", tmp_path, "--job-workers", 0)
    job = submit(front)
    resource.prlimit(front.process.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    full = front.post("/v1/jobs", **multipart([("scene", RED), ("spare", bytes(200_000))]))
    assert (full.status, full.json["code"]) == (507, "disk-full")
    assert os.listdir(tmp_path / "scratch") == []
    back = serve("--job-queue", tmp_path)
    assert result(back, job) == render("-", "-", scene=RED).stdout


def test_the_folder_has_a_bound(serve):
    server = serve("--job-workers", 0, "--max-job-folder-bytes", 1_000_000, "--max-job-input-bytes", 700_000)
    body = multipart([("scene", RED), ("spare", bytes(600_000))])
    job = submit(server, **body)
    busy = server.post("/v1/jobs", **body)
    assert (busy.status, busy.headers["Retry-After"]) == (429, "10") and "1,000,000" in busy.json["detail"]
    assert server.post("/v1/jobs", bytes(700_001)).status == 413
    request(server.port, "DELETE", job)
    submit(server, **body)


def test_default_jobs_wait_in_a_private_state_folder(serve, state_folder):
    (port,) = free_ports(1)
    first = serve("--port", port, "--job-workers", 0)
    job = submit(first)
    first.process.kill()
    first.process.wait()
    assert (state_folder / f"jobs-{port}").stat().st_mode & 0o777 == 0o700
    assert result(serve("--port", port), job) == render("-", "-", scene=RED).stdout


def test_large_videos_pass_through_files(serve, origin, tmp_path):
    """The clip is padded with an MP4 box that players skip."""
    clip = CLIP + (300_000_008).to_bytes(4, "big") + b"free" + bytes(300_000_000)
    origin.body, server = clip, serve("--allow-url", origin.url)
    by_url = json.loads(json.dumps(STORY).replace("clip", origin.url + "/clip.mp4"))
    (tmp_path / "clip").write_bytes(CLIP)
    expected = render("-", "-", "--format", "mp4", scene=STORY, cwd=tmp_path).stdout
    for body in (multipart([("scene", STORY), ("clip", clip)]), {"body": by_url}):
        assert result(server, submit(server, query="format=mp4", **body)) == expected
    assert peak_bytes(server) < 100_000_000


def test_progress_rises_and_the_story_plays(serve, tmp_path):
    server, seen = serve(), []
    job = submit(server, moving([slider()], size=(360, 640), duration=4), "preset=story-video")
    while (record := server.get(job).json)["status"] in ("queued", "running"):
        seen.append(record["progress"])
        time.sleep(0.05)
    assert seen == sorted(seen) and len(set(seen)) >= 3 and seen[-1] < 1
    (tmp_path / "story.mp4").write_bytes(result(server, job))
    video = streams(tmp_path / "story.mp4")["video"]
    assert (video["width"], video["height"], int(video["nb_frames"])) == (1080, 1920, 120)


def test_render_names_jobs_for_what_moves(serve):
    server = serve("--timeout", 0.5, "--max-body-bytes", 1_000_000, *NO_WORK_LIMIT)
    long = moving([slider()], size=(1080, 1920), duration=50)
    for query in ("format=mp4", "preset=story-video"):
        late = server.post(f"/v1/render?{query}", long)
        assert late.status == 504 and "/v1/jobs" in late.json["detail"]
    assert "/v1/jobs" not in server.post("/v1/render", SLOW).json["detail"]
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"POST /v1/render?format=mp4 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n\r\n")
        reply = b"".join(iter(lambda: connection.recv(4096), b""))
    assert b" 413 " in reply and b"/v1/jobs" in reply


def test_video_links_answer_ranges(serve, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/clip.json").write_text(json.dumps(moving([slider()])))
    server = serve("--templates", tmp_path / "templates")
    whole = server.get("/v1/templates/clip?format=mp4")
    part = server.get("/v1/templates/clip?format=mp4", headers={"Range": "bytes=0-1"})
    assert whole.headers["Accept-Ranges"] == "bytes" and (part.status, part.body) == (206, whole.body[:2])
    assert part.headers["Content-Range"] == f"bytes 0-1/{len(whole.body)}"
