"""What a release has stored keeps opening. Never regenerate these; add new ones."""

import base64
import pickle
from dataclasses import replace

from hanoi_fast import Move, attempts, check, draw, hanoi, reference, solve, trace

PICKLED_BY_0_1 = base64.b64decode(
    "gASV4AEAAAAAAABdlCiMCV9vcGVyYXRvcpSMB2dldGl0ZW2Uk5SMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMCmhhbm"
    "9pX2Zhc3SUjAhTb2x1dGlvbpSTlIWUUpQoaAkpfZQojARwZWdzlEsBSwJLA4eUjARnb2FslEsCdU50lGJLKIWUUpSM"
    "CGJ1aWx0aW5zlIwFc2xpY2WUk5RLBUsJToeUUpSGlFKUaAaMFGhhbm9pX2Zhc3QucmVmZXJlbmNllGgIk5SFlFKUKG"
    "gbKX2UjAVzdGFydJRLAoWUSwGFlCmHlHNOdJRiSwKFlFKUaANoBmgJhZRSlChoCSl9lE50lGJLA4WUUpRoFUsGTkr+"
    "////h5RSlIaUUpRoB4wETW92ZZSTlEsBjAFBlIwBQ5SHlIGUaAeMB1ZlcmRpY3SUk5QpgZR9lCiMBnN0YXR1c5SMB2"
    "9wdGltYWyUjAt2YWxpZF9tb3Zlc5RLAIwGcmVhc29ulE6MB21lc3NhZ2WUjCdTb2x2ZWQgaW4gMCBtb3ZlcywgdGhl"
    "IGZld2VzdCBwb3NzaWJsZS6UjAVzdGF0ZZQpKSmHlIwHb3B0aW11bZRLAIwJcmVtYWluaW5nlEsAjAxmaXJzdF9kZX"
    "RvdXKUTowFbm90ZXOUKXViZS4="
)
PICKLED_BY_0_2 = base64.b64decode(
    "gASVEQQAAAAAAABdlCiMCV9vcGVyYXRvcpSMB2dldGl0ZW2Uk5SMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMCmhhbm"
    "9pX2Zhc3SUjAhTb2x1dGlvbpSTlIWUUpQoaAkpfZSMBHJ1bGWUKIwBQZSMAUKUhpRoDowBQ5SGlGgPaA6GlGgRaA6G"
    "lHSUc050lGJLBIWUUpSMCGJ1aWx0aW5zlIwFc2xpY2WUk5RLA0sJToeUUpSGlFKUaAZoCYWUUpQoaAkpfZQojARwZW"
    "dzlEsEjAVzdGFydJQoSwGFlEsChZRLA4WUSwSFlHSUdU50lGJLBIWUUpRoA2gGaAmFlFKUKGgJKX2UTnSUYksFhZRS"
    "lGgbSwFLH0sDh5RSlIaUUpRoB4wHVmVyZGljdJSTlCmBlH2UKIwGc3RhdHVzlIwHaWxsZWdhbJSMC3ZhbGlkX21vdm"
    "VzlEsBjAZyZWFzb26UjBFsYXJnZXJfb25fc21hbGxlcpSMB21lc3NhZ2WUjEpNb3ZlIDIgKGxpbmUgMikgaXMgaWxs"
    "ZWdhbDogaXQgcHV0cyBkaXNrIDIgb24gdGhlIHNtYWxsZXIgZGlzayAxIG9uIHBlZyBDLpSMBXN0YXRllEsChZQpSw"
    "GFlIeUjAdvcHRpbXVtlEsDjAlyZW1haW5pbmeUSwOMDGZpcnN0X2RldG91cpRLAYwFbm90ZXOUjCRBbiBlbGxpcHNp"
    "cyBvbiBsaW5lIDMgZW5kcyB0aGUgbGlzdC6UjCJUb29rIHRoZSBwZWdzIHRvIGJlICdBJywgJ0InLCAnQyculIaUaC"
    "NoDmgPaBGHlIwLdG90YWxfbW92ZXOUSwKMBmVuZGluZ5SMCGVsbGlwc2lzlIwRZmlyc3RfZmFsc2Vfc3RhdGWUTnVi"
    "aAeMB0F0dGVtcHSUk5QpgZR9lCiMBW1vdmVzlF2UaAeMBE1vdmWUk5RLAWgOaBGHlIGUYYwEc3BhbpRLAEsJhpSMC2"
    "luX3RoaW5raW5nlImMCGlzX2ZpbmFslIiMB3ZlcmRpY3SUaDgpgZR9lChoO4wHb3B0aW1hbJRoPUsBaD5OaECMJlNv"
    "bHZlZCBpbiAxIG1vdmUsIHRoZSBmZXdlc3QgcG9zc2libGUulGhCKSlLAYWUh5RoRksBaEdLAGhITmhJjCJUb29rIH"
    "RoZSBwZWdzIHRvIGJlICdBJywgJ0InLCAnQyculIWUaCNoDmgPaBGHlGhOSwFoT4wIY29tcGxldGWUaFFOdWJ1YmgH"
    "jAVFdmVudJSTlCiMBG1vdmWUSwBLAWgOaA9oEWhZSwFoDmgRh5SBlHSUgZRoGYwDc3RylJOUjCwgfCAgIHwgICB8Cj"
    "0xPSAgfCAgIHwKLS0tIC0tLSAtLS0KIEEgICBCICAgQ5SFlFKUZS4="
)
PICKLED_BY_0_3 = base64.b64decode(
    "gASVCQQAAAAAAABdlCiMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMCmhhbm9pX2Zhc3SUjAhTb2x1dGlvbpSTlIWUUp"
    "QoaAYpfZQojARwZWdzlEsEjAVzdGFydJQoSxSFlCkpKEsTSxJLEUsQSw9LDksNSwxLC0sKSwlLCEsHSwZLBUsESwNL"
    "AksBdJR0lIwEZ29hbJQoKUsUhZQpKEsTSxJLEUsQSw9LDksNSwxLC0sKSwlLCEsHSwZLBUsESwNLAksBdJR0lHVOdJ"
    "RiSxSFlFKUjAlfb3BlcmF0b3KUjAdnZXRpdGVtlJOUaAOMFGhhbm9pX2Zhc3QucmVmZXJlbmNllGgFk5SFlFKUKGga"
    "KX2UaAtLB0sESwGHlEsISwVLAoeUSwZLA4aUh5RzTnSUYksIhZRSlIwIYnVpbHRpbnOUjAVzbGljZZSTlEsCSwlOh5"
    "RSlIaUUpRoGGgDaAaFlFKUKGgGKX2UTnSUYktAhZRSlGgnign+/////////wBOSv////+HlFKUhpRSlGgEjAdWZXJk"
    "aWN0lJOUKYGUfZQojAZzdGF0dXOUjAp1bnJlYWRhYmxllIwLdmFsaWRfbW92ZXOUSwKMBnJlYXNvbpROjAdtZXNzYW"
    "dllIwpTGluZSAyLCAnQSB0IEMnLCBtYXkgYmUgb25lIG9mIHRoZSBtb3Zlcy6UjAVzdGF0ZZRLAoWUKUsBhZSHlIwH"
    "b3B0aW11bZRLA4wJcmVtYWluaW5nlEsDjAxmaXJzdF9kZXRvdXKUSwKMBW5vdGVzlIwwUGFzc2VkIG92ZXIgdGV4dC"
    "BiZXR3ZWVuIG1vdmVzLCBmaXJzdCBvbiBsaW5lIDIulIwiVG9vayB0aGUgcGVncyB0byBiZSAnQScsICdCJywgJ0Mn"
    "LpSGlGgKjAFBlIwBQpSMAUOUh5SMC3RvdGFsX21vdmVzlEsCjAZlbmRpbmeUjAhjb21wbGV0ZZSMEWZpcnN0X2ZhbH"
    "NlX3N0YXRllE51YmgEjAdBdHRlbXB0lJOUKYGUfZQojAVtb3Zlc5RdlGgEjARNb3ZllJOUSwFLAEsCh5SBlGGMBHNw"
    "YW6USwBLCYaUjAtpbl90aGlua2luZ5SJjAhpc19maW5hbJSIjAd2ZXJkaWN0lGg3KYGUfZQoaDqMB29wdGltYWyUaD"
    "xLAWg9Tmg+jCZTb2x2ZWQgaW4gMSBtb3ZlLCB0aGUgZmV3ZXN0IHBvc3NpYmxlLpRoQCkpSwGFlIeUaERLAWhFSwBo"
    "Rk5oR4wcVG9vayB0aGUgcGVncyB0byBiZSAwLCAxLCAyLpSFlGgKSwBLAUsCh5RoT0sBaFBoUWhSTnVidWJoBIwFRX"
    "ZlbnSUk5QojARjYWxslEsASwJoS2hMaE1OdJSBlGUu"
)
PICKLED_BY_0_4 = base64.b64decode(
    "gASVNwQAAAAAAABdlCiMCV9vcGVyYXRvcpSMB2dldGl0ZW2Uk5SMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMCmhhbm"
    "9pX2Zhc3SUjAhTb2x1dGlvbpSTlIWUUpQoaAkpfZQojARwZWdzlEsBSwJLA4eUjARydWxllIwGY3ljbGljlHVOdJRi"
    "S2SFlFKUjAhidWlsdGluc5SMBXNsaWNllJOUigkAAAAAAAAAAECKCQQAAAAAAAAAQE6HlFKUhpRSlGgDaAaMFGhhbm"
    "9pX2Zhc3QucmVmZXJlbmNllGgIk5SFlFKUKGgcKX2UaA1LBHNOdJRiSwWFlFKUaBZLAEsNSwKHlFKUhpRSlGgHjAdW"
    "ZXJkaWN0lJOUKYGUfZQojAZzdGF0dXOUjAp1bnJlYWRhYmxllIwLdmFsaWRfbW92ZXOUSwOMBnJlYXNvbpROjAdtZX"
    "NzYWdllIxyTGluZSA0IGlzIGRhbWFnZWQ6ICdNb3ZlIGRpc2sgMiB0byBCJyBpcyBub3QgYSBtb3ZlOyBtZW5kIGl0"
    "LCBnaXZlIGZvcm1hdCwgb3IgcHV0IHRoZSBsaXN0IGFsb25lIGluIDxhbnN3ZXI+IHRhZ3MulIwFc3RhdGWUKSlLAk"
    "sBhpSHlIwHb3B0aW11bZRLA4wJcmVtYWluaW5nlEsAjAxmaXJzdF9kZXRvdXKUTowFbm90ZXOUjCJUb29rIHRoZSBw"
    "ZWdzIHRvIGJlICdBJywgJ0InLCAnQyculIWUaA2MAUGUjAFClIwBQ5SHlIwLdG90YWxfbW92ZXOUSwOMBmVuZGluZ5"
    "SMCGNvbXBsZXRllIwRZmlyc3RfZmFsc2Vfc3RhdGWUTnViaAeMB0F0dGVtcHSUk5QpgZR9lCiMBW1vdmVzlF2UaAeM"
    "BE1vdmWUk5RLAWg6aDyHlIGUYYwEc3BhbpRLAEsGhpSMC2luX3RoaW5raW5nlImMCGlzX2ZpbmFslIiMB3ZlcmRpY3"
    "SUaCgpgZR9lChoK4wHb3B0aW1hbJRoLUsBaC5OaC+MJlNvbHZlZCBpbiAxIG1vdmUsIHRoZSBmZXdlc3QgcG9zc2li"
    "bGUulGgxKSlLAYWUh5RoNEsBaDVLAGg2Tmg3jCJUb29rIHRoZSBwZWdzIHRvIGJlICdBJywgJ0InLCAnQyculIWUaA"
    "1oOmg7aDyHlGg+SwFoP2hAaEFOdWJ1YmgHjAVFdmVudJSTlCiMBGNhbGyUSwBLAWg6aDtoPE50lIGUjAhidWlsdGlu"
    "c5SMB2dldGF0dHKUk5SMB3BrZ3V0aWyUjAxyZXNvbHZlX25hbWWUk5SMGWhhbm9pX2Zhc3Q6aGFub2kuX19zZWxmX1"
    "+UhZRSlIwFaGFub2mUhpRSlGhhaGSMI2hhbm9pX2Zhc3QucmVmZXJlbmNlOmhhbm9pLl9fc2VsZl9flIWUUpSMBWNo"
    "ZWNrlIaUUpRlLg=="
)
PICKLED_BY_0_5 = base64.b64decode(
    "gASV5QMAAAAAAABdlCiMCV9vcGVyYXRvcpSMB2dldGl0ZW2Uk5SMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMCmhhbm"
    "9pX2Zhc3SUjAhTb2x1dGlvbpSTlIWUUpQoaAkpfZSMBHBlZ3OUSwRzTnSUYksehZRSlIwIYnVpbHRpbnOUjAVzbGlj"
    "ZZSTlEsHSwtOh5RSlIaUUpRoA2gGjBRoYW5vaV9mYXN0LnJlZmVyZW5jZZRoCJOUhZRSlChoGSl9lIwEcnVsZZSMCG"
    "FkamFjZW50lHNOdJRiSwaFlFKUaBNN1wJOSvv///+HlFKUhpRSlGgHjAdWZXJkaWN0lJOUKYGUfZQojAZzdGF0dXOU"
    "jAdpbGxlZ2FslIwLdmFsaWRfbW92ZXOUSwGMBnJlYXNvbpSMEWxhcmdlcl9vbl9zbWFsbGVylIwHbWVzc2FnZZSMSk"
    "1vdmUgMiAobGluZSAzKSBpcyBpbGxlZ2FsOiBpdCBwdXRzIGRpc2sgMiBvbiB0aGUgc21hbGxlciBkaXNrIDEgb24g"
    "cGVnIEIulIwFc3RhdGWUSwKFlEsBhZQph5SMB29wdGltdW2USwOMCXJlbWFpbmluZ5RLAowMZmlyc3RfZGV0b3VylE"
    "6MBW5vdGVzlIwiVG9vayB0aGUgcGVncyB0byBiZSAnQScsICdCJywgJ0MnLpSFlGgNjAFBlIwBQpSMAUOUh5SMC3Rv"
    "dGFsX21vdmVzlEsCjAZlbmRpbmeUjAhjb21wbGV0ZZSMEWZpcnN0X2ZhbHNlX3N0YXRllE51YmgHjAdBdHRlbXB0lJ"
    "OUKYGUfZQojAVtb3Zlc5RdlGgHjARNb3ZllJOUSwFoO2g9h5SBlGGMBHNwYW6USwBLBoaUjAtpbl90aGlua2luZ5SJ"
    "jAhpc19maW5hbJSIjAd2ZXJkaWN0lGgnKYGUfZQoaCqMB29wdGltYWyUaCxLAWgtTmgvjCZTb2x2ZWQgaW4gMSBtb3"
    "ZlLCB0aGUgZmV3ZXN0IHBvc3NpYmxlLpRoMSkpSwGFlIeUaDVLAWg2SwBoN05oOIwiVG9vayB0aGUgcGVncyB0byBi"
    "ZSAnQScsICdCJywgJ0MnLpSFlGgNaDtoPGg9h5RoP0sBaEBoQWhCTnVidWJoB4wFRXZlbnSUk5QojARjYWxslEsASw"
    "JoO2g8aD1OdJSBlGgGjAhidWlsdGluc5SMB2dldGF0dHKUk5SMB3BrZ3V0aWyUjAxyZXNvbHZlX25hbWWUk5SMGWhh"
    "bm9pX2Zhc3Q6aGFub2kuX19zZWxmX1+UhZRSlIwFY2hlY2uUhpRSlIWUUpQoaGspfZSMAW6USwFzTnSUYmUu"
)
PICKLED_BY_0_6 = base64.b64decode(
    "gASV6QMAAAAAAABdlCiMCV9vcGVyYXRvcpSMB2dldGl0ZW2Uk5SMCWZ1bmN0b29sc5SMB3BhcnRpYWyUk5SMCmhhbm"
    "9pX2Zhc3SUjAhTb2x1dGlvbpSTlIWUUpQoaAkpfZSMBGdvYWyUjAFClHNOdJRiSySFlFKUjAhidWlsdGluc5SMBXNs"
    "aWNllJOUSwVLCU6HlFKUhpRSlGgDaAaMFGhhbm9pX2Zhc3QucmVmZXJlbmNllGgIk5SFlFKUKGgaKX2UjARydWxllI"
    "wGY3ljbGljlHNOdJRiSwSFlFKUaBRLAEs7SwOHlFKUhpRSlGgHjAdWZXJkaWN0lJOUKYGUfZQojAZzdGF0dXOUjAh1"
    "bnNvbHZlZJSMC3ZhbGlkX21vdmVzlEsCjAZyZWFzb26UTowHbWVzc2FnZZSMXU5vdCBzb2x2ZWQgYWZ0ZXIgMiBsZW"
    "dhbCBtb3ZlczogZGlzayAxIGlzIG9uIHBlZyBCIGluc3RlYWQgb2YgQywgYW5kIHRoZSBnb2FsIGlzIDEgbW92ZSBh"
    "d2F5LpSMBXN0YXRllClLAYWUSwKFlIeUjAdvcHRpbXVtlEsDjAlyZW1haW5pbmeUSwGMDGZpcnN0X2RldG91cpROjA"
    "Vub3Rlc5QpjARwZWdzlIwBQZRoDowBQ5SHlIwLdG90YWxfbW92ZXOUSwKMBmVuZGluZ5SMCGNvbXBsZXRllIwRZmly"
    "c3RfZmFsc2Vfc3RhdGWUTnViaAeMB0F0dGVtcHSUk5QpgZR9lCiMBW1vdmVzlF2UaAeMBE1vdmWUk5RLAWg6aDuHlI"
    "GUYYwEc3BhbpRLCEsOhpSMC2luX3RoaW5raW5nlImMCGlzX2ZpbmFslIiMB3ZlcmRpY3SUaCgpgZR9lChoK4wHb3B0"
    "aW1hbJRoLUsBaC5OaC+MJlNvbHZlZCBpbiAxIG1vdmUsIHRoZSBmZXdlc3QgcG9zc2libGUulGgxKSlLAYWUh5RoNU"
    "sBaDZLAGg3Tmg4jChUb29rIHRoZSBsaXN0IGFmdGVyICJBbnN3ZXI6IiBvbiBsaW5lIDEulIwiVG9vayB0aGUgcGVn"
    "cyB0byBiZSAnQScsICdCJywgJ0MnLpSGlGg5aDpoDmg7h5RoPUsBaD5oP2hATnVidWJoB4wFRXZlbnSUk5QojARjYW"
    "xslEsASwJoOmgOaDtOdJSBlGgGjAhidWlsdGluc5SMB2dldGF0dHKUk5SMB3BrZ3V0aWyUjAxyZXNvbHZlX25hbWWU"
    "k5SMGWhhbm9pX2Zhc3Q6aGFub2kuX19zZWxmX1+UhZRSlIwFc29sdmWUhpRSlIWUUpQoaGopfZRoOUsEc050lGJlLg"
    "=="
)


def test_pickles_of_version_0_1():
    window, plain, stepped, move, verdict = pickle.loads(PICKLED_BY_0_1)
    assert window == solve(40, pegs=(1, 2, 3), goal=2)[5:9]
    assert plain == reference.solve(2, start=[[2], [1], []])
    assert type(plain) is reference.Solution
    assert list(stepped) == list(solve(3))[::-2]
    assert (move, type(move)) == ((1, "A", "C"), Move)
    assert verdict == replace(check([], 0, pegs=3), pegs=None, total_moves=None)
    assert list(vars(verdict)) == list(vars(check([], 0)))
    assert list(vars(verdict).values())[9:] == [None, None, "complete", None]


def test_pickles_of_version_0_2():
    ruled, searched, stepped, verdict, attempt, event, board = pickle.loads(PICKLED_BY_0_2)
    assert ruled == solve(4, rule=[("A", "B"), ("B", "A"), ("A", "C"), ("C", "A")])[3:9]
    assert searched == solve(4, pegs=4, start=[0, 1, 2, 3])
    assert list(stepped) == list(solve(5))[1::3]
    assert (verdict.status, verdict.valid_moves, verdict.state) == ("illegal", 1, ((2,), (), (1,)))
    assert (verdict.pegs, verdict.total_moves, verdict.ending) == (("A", "B", "C"), 2, "ellipsis")
    assert (attempt.moves, attempt.span) == ([(1, "A", "C")], attempts("1. A -> C", 1)[0].span)
    assert attempt.verdict.status == "optimal"
    assert (event, event.move.target) == (list(trace(1))[3], "C")
    assert board == draw.board([0])
    assert b"hanoi_fast._" not in PICKLED_BY_0_2


def test_pickles_of_version_0_3():
    twenty, plain, backwards, refused, attempt, event = pickle.loads(PICKLED_BY_0_3)
    assert list(twenty) == [(20, "A", "B")]
    assert plain == reference.solve(8, start=[0, 1, 2, 0, 1, 2, 0, 1])[2:9]
    assert backwards == solve(64)[::-1]
    assert (refused.status, refused.total_moves) == ("unreadable", 2)
    assert (attempt.moves, attempt.is_final) == ([(1, 0, 2)], True)
    assert event == next(trace(2))
    assert b"hanoi_fast._" not in PICKLED_BY_0_3


def test_pickles_of_version_0_4():
    window, stepped, refused, attempt, event, fast, plain = pickle.loads(PICKLED_BY_0_4)
    assert window == solve(100, pegs=(1, 2, 3), rule="cyclic")[2**70 : 2**70 + 4]
    assert stepped == reference.solve(5, pegs=4)[::2]
    assert (refused.status, refused.valid_moves) == ("unreadable", 3)
    assert (attempt.moves, attempt.verdict.status) == ([(1, "A", "C")], "optimal")
    assert event == next(trace(1))
    assert (fast, plain) == (hanoi, reference.check)
    assert b"hanoi_fast._" not in PICKLED_BY_0_4


def test_pickles_of_version_0_5():
    window, stepped, verdict, attempt, event, checker = pickle.loads(PICKLED_BY_0_5)
    assert window == solve(30, pegs=4)[7:11]
    assert stepped == reference.solve(6, rule="adjacent")[::-5]
    assert (verdict.status, verdict.reason, verdict.total_moves) == (
        "illegal",
        "larger_on_smaller",
        2,
    )
    assert (attempt.moves, attempt.verdict.status) == ([(1, "A", "C")], "optimal")
    assert event == next(trace(2))
    assert checker("A -> C").status == "optimal"
    assert b"hanoi_fast._" not in PICKLED_BY_0_5


def test_pickles_of_version_0_6():
    window, stepped, verdict, attempt, event, solver = pickle.loads(PICKLED_BY_0_6)
    assert window == solve(36, goal="B")[5:9]
    assert stepped == reference.solve(4, rule="cyclic")[::3]
    assert (verdict.status, verdict.state, verdict.remaining) == ("unsolved", ((), (1,), (2,)), 1)
    assert (attempt.moves, attempt.is_final) == ([(1, "A", "C")], True)
    assert event == next(trace(2))
    assert solver(3).size == 5
    assert b"hanoi_fast._" not in PICKLED_BY_0_6
