"""Who the customer is, by what proof, and whether they may be remembered."""

from dataclasses import dataclass, field
from enum import Enum

from barista_dialogue.domain.customer import Profile
from barista_dialogue.domain.machine import Machine
from barista_dialogue.domain.order import Choice, Order
from barista_dialogue.domain.preferences import later_wins
from barista_dialogue.domain.trial import DECOY


class Standing(str, Enum):
    UNKNOWN = "unknown"
    NAMED = "named"
    RECOGNISED = "recognised"
    """The visit belongs to a record in the memory."""
    REJECTED = "rejected"
    FORGOTTEN = "forgotten"


class Proof(str, Enum):
    FACE = "face"
    ENROLMENT = "enrolment"
    CODE = "code"
    NAME = "name"


class Consent(str, Enum):
    UNASKED = "unasked"
    GIVEN = "given"
    REFUSED = "refused"


_STRANGERS = (Standing.UNKNOWN, Standing.NAMED, Standing.REJECTED)
IDENTITY = Machine(
    Standing.UNKNOWN,
    {
        "name": (_STRANGERS, Standing.NAMED),
        "find or enrol": (_STRANGERS, Standing.RECOGNISED),
        "not me": ((*_STRANGERS, Standing.RECOGNISED), Standing.REJECTED),
        "erase": ((Standing.RECOGNISED,), Standing.FORGOTTEN),
    },
)
CONSENT = Machine(
    Consent.UNASKED,
    {
        "yes": ((Consent.UNASKED,), Consent.GIVEN),
        "no or erase": ((Consent.UNASKED, Consent.GIVEN), Consent.REFUSED),
        "second thoughts": ((Consent.REFUSED,), Consent.UNASKED),
    },
)


@dataclass
class Identity:
    standing: Standing = IDENTITY.start
    consent: Consent = CONSENT.start
    proof: Proof | None = None
    customer: Profile | None = None
    name: str | None = None
    name_declined: bool = False
    """They gave no name when asked, and are not asked again."""
    usual: Order = ()
    """As it was recalled, whatever is on sale today."""
    face: str | None = None
    face_in_doubt: bool = False
    """The speaker may be someone else, so a yes must not store it."""
    watched: bool = False
    """A face id came with the visit, so the next person will be noticed."""
    checked_in: bool = False
    mistaken_for: set[str] = field(default_factory=set)
    """The customers whom this person has said they are not."""
    erasure_in_doubt: bool = False
    wishes: tuple[Choice, ...] = ()
    """The standing wishes that they have stated in this visit."""
    unstored: tuple[Choice, ...] = ()

    @property
    def forgotten(self) -> bool:
        return self.standing is Standing.FORGOTTEN

    @property
    def may_erase(self) -> bool:
        """Whether the record is surely theirs. Anyone could say a name."""
        return self.proof in (Proof.FACE, Proof.ENROLMENT)

    @property
    def surely_known(self) -> bool:
        return self.proof not in (None, Proof.NAME)

    @property
    def only_named(self) -> bool:
        """Anyone could say a name, so it is offered the usual and told nothing else."""
        return self.proof is Proof.NAME

    @property
    def face_to_enrol(self) -> str | None:
        return None if self.face_in_doubt else self.face

    @property
    def denies_face(self) -> bool:
        """They came without a code, and are not the real customer for whom they were taken."""
        return not self.checked_in and any(not who.startswith(DECOY) for who in self.mistaken_for)

    @property
    def enrolling(self) -> bool:
        """They have said yes, and have no record yet."""
        return self.consent is Consent.GIVEN and self.standing is Standing.NAMED

    def see(self, face: str | None, checked_in: bool = False) -> None:
        self.face_in_doubt |= bool(self.face and face and face != self.face)
        self.watched |= bool(face)
        self.face, self.checked_in = face, self.checked_in or checked_in

    def doubt_face(self) -> None:
        self.face_in_doubt = True

    def give_name(self, name: str) -> None:
        self.standing, self.name = IDENTITY.after(self.standing, "name"), name

    def decline_name(self) -> None:
        self.name_declined = True

    def recognise(self, customer: Profile, proof: Proof) -> None:
        self.standing = IDENTITY.after(self.standing, "find or enrol")
        self.customer, self.name, self.usual = customer, customer.name, customer.usual
        self.proof = proof

    def reject(self) -> None:
        """Drop all that came from the wrong identity, the face too: it is someone else's."""
        self.standing = IDENTITY.after(self.standing, "not me")
        if self.customer:
            self.mistaken_for.add(self.customer.id)
            self.face = None
        self.customer = self.name = self.proof = None
        self.usual, self.name_declined, self.unstored = (), False, self.wishes

    def erase(self) -> None:
        self.standing = IDENTITY.after(self.standing, "erase")
        self.customer = self.name = self.face = self.proof = None
        self.usual, self.name_declined, self.unstored = (), True, ()
        self.answer_consent(False)

    def wish(self, wishes: tuple[Choice, ...]) -> None:
        self.wishes = later_wins(self.wishes, wishes)
        self.unstored = later_wins(self.unstored, wishes)

    def store_wishes(self) -> tuple[Choice, ...]:
        wishes, self.unstored = self.unstored, ()
        return wishes

    def doubt_erasure(self) -> None:
        self.erasure_in_doubt = True

    def answer_consent(self, given: bool) -> None:
        self.consent = CONSENT.after(self.consent, "yes" if given else "no or erase")

    def reopen_consent(self) -> None:
        if self.consent is Consent.REFUSED:
            self.consent, self.name_declined = CONSENT.after(self.consent, "second thoughts"), False

    def assume(self, name: str | None, usual: Order, name_settled: bool) -> None:
        """Go along with a recorded reply."""
        if name and not (self.name or self.forgotten):
            self.give_name(name)
        self.usual, self.name_declined = usual or self.usual, name_settled
