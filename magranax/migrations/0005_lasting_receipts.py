from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("magranax", "0004_api_tokens")]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="lasting",
            field=models.BooleanField(default=False),
        ),
    ]
