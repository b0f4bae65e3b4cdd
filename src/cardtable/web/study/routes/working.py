"""Drills, and the work in the background."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Response

from cardtable.tracker.library.practice import all_progress
from cardtable.web.serving.app import json_response
from cardtable.web.study.desk import Desk
from cardtable.web.study.drills import playing
from cardtable.web.study.routes.reading import sent

_Turn = Annotated[playing.DrillTurn, sent(playing.DrillTurn)]


def drill_routes(desk: Desk) -> APIRouter:
    routes = APIRouter()

    @routes.get("/drills")
    def progress() -> Response:
        return json_response(all_progress(desk.library))

    @routes.post("/drills/ask")
    def ask(turn: _Turn) -> Response:
        return json_response(playing.ask(desk, turn, np.random.default_rng()))

    @routes.post("/drills/answer")
    def answer(turn: _Turn) -> Response:
        return json_response(playing.answer(desk, turn, np.random.default_rng()))

    return routes


def job_routes(desk: Desk) -> APIRouter:
    routes = APIRouter()

    @routes.get("/jobs")
    def unfinished() -> Response:
        return json_response([job.report() for job in desk.jobs.unfinished()])

    @routes.get("/jobs/{number}")
    def news(number: int) -> Response:
        return json_response(desk.jobs.find(number).glance())

    @routes.post("/jobs/{number}/stop")
    def stop(number: int) -> Response:
        (job := desk.jobs.find(number)).stop()
        return json_response(job.glance())

    return routes
