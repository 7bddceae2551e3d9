"""How many people of each sort a campus has, which decides how many rooms it needs."""

from dataclasses import dataclass

from copresence.simulate.arrays import groups_needed

CLASS_SIZE = 24
CLASSES_PER_LECTURE = 3


@dataclass(frozen=True)
class Headcount:
    people: int

    @property
    def staff(self) -> int:
        return self.people // 10

    @property
    def students(self) -> int:
        return self.people - self.staff

    @property
    def residents(self) -> int:
        return self.students * 2 // 5

    @property
    def class_groups(self) -> int:
        return groups_needed(self.students, CLASS_SIZE)
