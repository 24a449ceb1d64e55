"""A function that is added to the headers is covered, or stops the build."""

import unittest

import api
from cases import cases
from sound_arguments import NoSource


def declare(result, *types):
    parameters = [api.Parameter(kind, f"p{index}") for index, kind in enumerate(types)]
    return api.Function(result, "graftNovel", parameters, "")


class Generator(unittest.TestCase):
    def test_a_new_function_must_refuse_each_wrong_argument(self):
        *wrong, sound = cases(declare("GraftError", "GraftFold", "MlirValue", "intptr_t"))
        self.assertEqual(sound.expectation, "MustSucceed")
        self.assertEqual({case.expectation for case in wrong}, {"MustReturnError"})
        self.assertIn("graftNovel.p1 foreign", [case.description for case in wrong])

    def test_a_handle_without_a_source_is_an_error(self):
        with self.assertRaisesRegex(NoSource, "GraftNovelty"):
            list(cases(declare("void", "GraftNovelty")))
