"""Spots, flops, charts, ranges and equity."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from msgspec.structs import asdict

from cardtable.web.serving.app import json_response
from cardtable.web.study import charts
from cardtable.web.study.charts import ChartTable, EquityForm, Painting, PushTable
from cardtable.web.study.desk import Desk
from cardtable.web.study.jobs import StudyJob
from cardtable.web.study.points import point_view
from cardtable.web.study.questions import SpotQuestion, question_after
from cardtable.web.study.routes.reading import sent

_Question = Annotated[SpotQuestion, sent(SpotQuestion)]


def spot_routes(desk: Desk) -> APIRouter:
    routes, bench = APIRouter(), desk.bench

    @routes.get("/spots")
    def latest() -> Response:
        return json_response(bench.latest())

    @routes.post("/spots")
    def add(question: _Question) -> Response:
        return json_response(bench.add(question))

    @routes.post("/spots/size")
    def size(question: _Question) -> Response:
        return json_response(bench.size(question))

    @routes.get("/spots/after")
    def after(line: str, players: str, stack: str, kind: str) -> Response:
        return json_response(question_after(f"{ChartTable(players, stack, kind).settings}: {line}"))

    @routes.get("/spots/{number}")
    def status(number: int) -> Response:
        return json_response(bench.status(number))

    @routes.post("/spots/{number}/solve")
    def solve(number: int) -> Response:
        return json_response(bench.solve(number))

    @routes.get("/spots/{number}/point")
    def point(number: int, line: str = "") -> Response:
        with bench.solution(number) as solution:
            return json_response(point_view(solution.after(line)))

    @routes.get("/spots/{number}/flops")
    def flops(number: int, count: str, line: str = "") -> Response:
        return json_response(bench.flops(number, count, line))

    @routes.post("/spots/{number}/flops")
    def solve_flops(number: int, count: str, line: str = "") -> Response:
        return json_response(bench.solve_flops(number, count, line))

    return routes


def chart_routes(desk: Desk) -> APIRouter:
    routes = APIRouter()

    @routes.post("/chart")
    def chart(table: Annotated[ChartTable, sent(ChartTable)], line: str = "") -> Response:
        def work(job: StudyJob) -> object:
            return charts.chart_view(table, line, job.progress)

        address = "/charts?" + urlencode(asdict(table) | {"line": line})
        return json_response(desk.jobs.start("chart", address, "Solving a chart", address, work))

    @routes.post("/push-fold")
    def push_fold(table: Annotated[PushTable, sent(PushTable)]) -> Response:
        def work(job: StudyJob) -> object:
            return charts.push_or_fold(table, job.progress)

        address, title = f"/push-fold?{urlencode(asdict(table))}", "Solving push or fold"
        return json_response(desk.jobs.start("chart", address, title, address, work))

    @routes.post("/range")
    def paint(painting: Annotated[Painting, sent(Painting)]) -> Response:
        return json_response(charts.painted(painting))

    @routes.post("/equity")
    def equity(question: Annotated[EquityForm, sent(EquityForm)]) -> Response:
        return json_response(charts.equity_of(question))

    return routes
