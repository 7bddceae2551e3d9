"""Every device that joins the network: people's own, visitors' and fixed equipment."""

from dataclasses import dataclass

import numpy as np

from copresence.simulate.arrays import Ints, Texts, random_hashes
from copresence.simulate.campus import Campus

PROTOCOL_GHZ = {"802.11ac": 5.0, "802.11ax": 5.0, "802.11n": 2.4, "802.11g": 2.4}
STUDENT_SSID = "Campus"
STAFF_SSID = "Staff"
ROAMING_SSID = "eduroam"
GUEST_SSID = "Guest"
OPEN_SSID = "OpenDay"
EQUIPMENT_SSID = "Facilities"


@dataclass(frozen=True, eq=False)
class Clients:
    """Arrays indexed by device. The population's devices come first and keep their numbers.

    `account` indexes `usernames`, whose last entry is the empty name. `visitors` and `fixed` list
    the devices that belong to nobody in the population.
    """

    usernames: Texts
    account: Ints
    mac_address: Texts
    protocol: Texts
    ssid: Texts
    visitors: Ints
    fixed: Ints


def guest_username(campus: Campus) -> str:
    return str(random_hashes(campus.random("guest account"), 1)[0])


def clients_of(campus: Campus) -> Clients:
    population = campus.population
    rng = campus.random("wifi clients")
    personal = len(population.owner)
    guests = max(16, campus.people // 40)
    anonymous = max(6, campus.people // 80)
    fixed = max(3, campus.people // 200)
    others = [guests, anonymous, fixed]
    total = personal + sum(others)

    own_ssid = np.where(population.is_staff[population.owner], STAFF_SSID, STUDENT_SSID)
    own_ssid = np.where(rng.random(personal) < 0.15, ROAMING_SSID, own_ssid)
    guest_account, no_account = campus.people, campus.people + 1
    other_accounts = np.repeat([guest_account, no_account, no_account], others)
    return Clients(
        usernames=np.append(population.username, [guest_username(campus), ""]),
        account=np.append(population.owner, other_accounts),
        mac_address=np.append(population.mac_address, random_hashes(rng, sum(others))),
        protocol=rng.choice(list(PROTOCOL_GHZ), total, p=[0.45, 0.3, 0.22, 0.03]),
        ssid=np.append(own_ssid, np.repeat([GUEST_SSID, OPEN_SSID, EQUIPMENT_SSID], others)),
        visitors=np.arange(personal, total - fixed),
        fixed=np.arange(total - fixed, total),
    )
