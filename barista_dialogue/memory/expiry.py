"""Keeps alerts, and the notes of nobody's orders, until the hand-over or the end of the day."""

from datetime import date

import sqlalchemy as sql

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.files import unstored_words
from barista_dialogue.files.data_files import data_folder
from barista_dialogue.memory import people, wiping
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.tables import OPEN, alerts, expiring_notes, notes, orders, visits


def set_alert(connection: sql.Connection, order_id: str, text: str, today: date) -> None:
    """An empty text says only that there was an alert."""
    before = connection.scalar(sql.select(alerts.c.text).filter_by(order_id=order_id))
    if before is None:
        connection.execute(alerts.insert(), {"order_id": order_id, "text": text, "day": today})
        return
    connection.execute(alerts.update().filter_by(order_id=order_id), {"text": text, "day": today})
    if before not in text:
        wiping.ask_for(connection)


def expire_nobodys_notes(connection: sql.Connection, order_id: str, today: date) -> None:
    """A note may name someone who has not agreed to be remembered: "write Wren on the cup"."""
    due = sql.select(orders.c.id).join(visits).join(notes, notes.c.order_id == orders.c.id)
    if connection.scalar(due.where(orders.c.id == order_id, visits.c.customer_id.is_(None))):
        connection.execute(expiring_notes.delete().filter_by(order_id=order_id))
        connection.execute(expiring_notes.insert(), {"order_id": order_id, "day": today})


def hand_over(connection: sql.Connection, order_id: str, today: date) -> None:
    """Erase the words that were kept only so that the order could be made."""
    if connection.execute(sql.select(alerts.c.day).filter_by(order_id=order_id)).first():
        set_alert(connection, order_id, "", today)
    expire_nobodys_notes(connection, order_id, today)
    expiring = sql.select(expiring_notes.c.order_id).filter_by(order_id=order_id)
    if connection.execute(notes.delete().where(notes.c.order_id.in_(expiring))).rowcount:
        wiping.ask_for(connection)


def expire(database: Database, today: date) -> None:
    """Erase what was kept for an earlier day. An open order still shows that it had an alert."""
    old_notes = sql.select(expiring_notes.c.order_id).where(expiring_notes.c.day < today)
    old = alerts.c.day < today
    worded = alerts.c.text != ""
    closed = ~sql.exists().where(orders.c.id == alerts.c.order_id, orders.c.status.in_(OPEN))
    old_alerts = sql.select(alerts.c.order_id).where(old, worded | closed)
    with database.reading() as connection:
        if connection.execute(old_notes.union_all(old_alerts).limit(1)).first() is None:
            return
    with database.writing() as connection:
        connection.execute(notes.delete().where(notes.c.order_id.in_(old_notes)))
        connection.execute(expiring_notes.delete().where(expiring_notes.c.day < today))
        connection.execute(alerts.delete().where(old, closed))
        connection.execute(alerts.update().where(old, worded), {"text": ""})
        wiping.ask_for(connection)


def erase_unstored_words(database: Database, today: date) -> None:
    """Those of the forgotten, and an earlier day's, whether or not their robot is running."""
    if database.is_sqlite and not database.file:
        return
    folder = database.file.resolve().parent if database.file else data_folder()
    try:
        for words in unstored_words.files_in(folder):
            with database.reading() as connection:
                forgotten = people.is_forgotten(connection, words.customer)
            if forgotten or words.day < today.isoformat():
                words.path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"cannot erase unstored notes in {folder}: {error.strerror}") from None
