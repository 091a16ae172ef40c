"""A request that the server will not, or could not, carry out."""

from http import HTTPStatus

from explainer.errors import ExplainerError
from explainer.model.message import Message


class RefusalError(ExplainerError):
    def __init__(self, status: HTTPStatus, message: Message) -> None:
        super().__init__(message)
        self.status = status
